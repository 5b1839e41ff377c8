from typing import Any

from django import template
from django.forms import BoundField

from characters.forms.kinds import KindField
from characters.rules.abilities import ATTACKING

register = template.Library()


@register.inclusion_tag("characters/recipes.html#hints")
def recipe_hints(kind: BoundField, ability: BoundField, *words: BoundField) -> dict[str, Any]:
    """What the picked recipe does, and those that the words bring to mind."""
    assert isinstance(kind.field, KindField)
    typed = " ".join(field.value() or "" for field in words)
    chosen = next((each for each in ATTACKING if each == ability.value()), None)
    hints = kind.field.hints(kind.value() or "", typed, chosen)
    return {"id": f"{kind.auto_id}_hints", "hints": hints}
