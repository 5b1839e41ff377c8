"""Command output in which users' text cannot control the terminal."""

import os
import re
import sys
from io import TextIOWrapper
from typing import Any, TextIO

# C0 and C1 controls and bidirectional overrides. A final CR is how a progress line is redrawn.
_CONTROL_CHARACTER = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n|\Z)"
)


def escape_control_characters(text: str) -> str:
    """Replace each control character in `text` with its JSON escape, so JSON stays valid."""
    return _CONTROL_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


class _EscapingStream:
    """A proxy for `stream` that escapes the control characters in each write."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        # Windows writes to a file or a pipe in its own code page, which cannot hold every name.
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def write(self, text: str) -> int:
        self._stream.write(escape_control_characters(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def escape_standard_streams() -> None:
    """Escape all further writes to `sys.stdout` and `sys.stderr`, and turn off coloured output."""
    os.environ.update(DJANGO_COLORS="nocolor", PYTHON_COLORS="0")
    sys.stdout, sys.stderr = _EscapingStream(sys.stdout), _EscapingStream(sys.stderr)
