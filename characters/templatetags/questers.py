from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("characters/builder/step.html#notes", takes_context=True)
def notes(context: template.Context, about: str, row: str = "") -> dict[str, Any]:
    """The builder's problems and advice about one thing, refreshed while the player types."""
    return {
        "id": f"notes-{row or about}",
        "problems": [note for note in context["problems"] if note.about == about],
        "advice": [note for note in context["advice"] if note.about == about],
    }
