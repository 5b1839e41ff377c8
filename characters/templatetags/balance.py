from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import template

from characters.charts import Scale
from characters.forms.attacks import AttackFields
from characters.forms.lab import LabForm
from characters.lab import Bench, Subject
from characters.rules import fairness
from ssq_site.campaigns.models import Member

register = template.Library()

register.filter(fairness.hundredths)


@register.filter
def fine_percent(chance: Fraction) -> str:
    """To two places, but never rounded into a certainty or an impossibility."""
    shown = fairness.hundredths(chance * 100)
    if shown == 0 and chance > 0:
        return "<0.01%"
    return ">99.99%" if shown == 100 and chance < 1 else f"{shown}%"


@register.filter
def on(value: Fraction | Decimal | int, scale: Scale) -> str:
    return scale.place(value)


@register.inclusion_tag("characters/lab/lab.html")
def balance_lab(editor: AttackFields, bench: Bench) -> dict[str, Any]:
    """Goes directly inside the editor's <form>, after the attack's fields."""
    return LabForm.beside(editor, bench).context


@register.inclusion_tag("characters/lab/lab.html")
def enemy_lab(editor: AttackFields, member: Member) -> dict[str, Any]:
    return balance_lab(editor, Bench(member.campaign, Subject.ENEMY))
