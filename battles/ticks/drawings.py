"""A drawing follows from a name, so whoever changes name must first be given its own."""

from django.utils.text import slugify
from msgspec.structs import replace

from ssq_site.core.figures import code_of
from ssq_site.core.figures.addresses import shipped
from ssq_site.core.figures.codes import unnumbered

from .engine.fighters import Profile


def figure_of(name: str) -> str:
    slugs = (slugify(name), slugify(unnumbered(name)))
    return next((slug for slug in slugs if slug in shipped()), code_of(name))


def with_its_figure(profile: Profile) -> Profile:
    return replace(profile, figure=profile.figure or figure_of(profile.name))


def choices(current: str, first: dict[str, str]) -> list[tuple[str, str]]:
    """A menu of `first` and the site's own drawings, which always offers `current`."""
    menu = first | {slug: slug.replace("-", " ").title() for slug in sorted(shipped())}
    menu.setdefault(current, "The one that it has")
    return list(menu.items())
