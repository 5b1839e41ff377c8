"""The lab reads an editor's fields as they stand, finished or not."""

from typing import Any

from django import forms
from django.http import QueryDict

from characters.lab import Assessment, Bench
from characters.rules import limits
from characters.rules.fairness import left_out
from characters.rules.moves import Move
from characters.rules.words import listed
from characters.services.kit import conditions_of

from .attacks import AttackFields
from .effects import EffectList


class LabForm(AttackFields):
    name = forms.CharField(required=False)

    def __init__(self, data: QueryDict, bench: Bench) -> None:
        super().__init__(data)
        self.bench = bench
        conditions, delivery = conditions_of(bench.campaign), self.get_targeting()
        self.effects = EffectList(
            data, (), conditions, worn=True, used=True, hits=True, delivery=delivery
        )

    @classmethod
    def beside(cls, editor: Any, bench: Bench) -> LabForm:
        """With what a browser would send for an editor that has not been touched."""
        data = QueryDict(mutable=True)
        for form in (editor, *editor.effects.forms):
            for field in form:
                value = field.value()
                if value is None and field.widget_type == "select":
                    value = field.field.choices[0][0]
                if value is not None:
                    values = value if isinstance(value, list) else [value]
                    data.setlist(field.html_name, [str(each) for each in values])
        return cls(data, bench)

    @property
    def context(self) -> dict[str, Any]:
        if not self.is_valid():
            return {"bench": self.bench, "obstacle": self._obstacle}
        attack = self.attack(self.cleaned_data["name"][: limits.NAME] or "This attack")
        finished = [form for form in self.effects.forms if form.is_valid()]
        rows = {str(form.prefix): form.effect for form in finished if form.effect}
        effects = tuple(rows.values())
        unseen = list(left_out(Move(attack, effects)))
        if len(finished) < len(self.effects.forms):
            unseen.append("An effect that is not filled in yet.")
        reading = Assessment(self.bench, attack, effects, tuple(rows))
        return {"bench": self.bench, "reading": reading, "left_out": unseen}

    @property
    def _obstacle(self) -> str:
        if blank := [str(self[n].label) for n in self.errors if self.has_error(n, "required")]:
            return f"Fill in {listed(blank)}, or start from a preset."
        return self.problems
