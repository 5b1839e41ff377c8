"""The route × role table, gathered from each app's `routes*.py`."""

from importlib import import_module
from pathlib import Path

_TESTS = Path(__file__).parent

_MODULES = [
    ".".join(path.relative_to(_TESTS.parent).with_suffix("").parts)
    for path in sorted(_TESTS.glob("*/**/routes*.py"))
]

ROUTES = [route for module in _MODULES for route in import_module(module).ROUTES]


def names(resolver, namespace=""):
    for pattern in resolver.url_patterns:
        if hasattr(pattern, "url_patterns"):
            yield from names(pattern, pattern.namespace or namespace)
        else:
            yield f"{namespace}:{pattern.name}"
