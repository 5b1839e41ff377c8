"""A boss's phase, without its attacks."""

from collections import Counter
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from battles.ticks import drawings
from battles.ticks.engine.fighters import BossPhase
from battles.ticks.models import Enemy
from characters.forms.questers import PortraitField
from characters.rules import limits
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.figures import code_of
from ssq_site.core.forms import FoldUnlessFilled, OnceForm, row

KINDS_BROUGHT, MOST_OF_A_KIND = 3, 9
_FROM_ITS_NAME = "new"


class PhaseForm(OnceForm):
    marks_optional = False

    name = LineField(label="Its new name")
    at_health = NumberField(
        1, 99, label="At % health", required=False, help_text="Empty: on a knock-out."
    )
    hp = NumberField(
        1, limits.HP, label="HP on rising", required=False, help_text="Empty: as before."
    )
    line = TextField(label="What it says", required=False, rows=2)
    about = TextField(label="What a scan tells", required=False, rows=2)
    figure = forms.ChoiceField(label="Drawing", required=False)
    picture = PortraitField(label="Or a portrait", required=False)
    no_portrait = forms.BooleanField(label="Remove the portrait", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, files: Any, enemy: Enemy, place: int) -> None:
        self.old = old = (*enemy.profile.phases, BossPhase(""))[place]
        names = ("name", "at_health", "hp", "line", "about", "figure")
        initial = {name: getattr(old, name) or None for name in names} | {"version": enemy.version}
        super().__init__(data, files if data is not None else None, initial=initial)
        first = {"": "The same as before", _FROM_ITS_NAME: "A new one, from its name"}
        self.fields["figure"].choices = drawings.choices(old.figure, first)  # type: ignore[attr-defined]
        rows = self._offer_company(enemy)
        if not old.portrait_url:
            del self.fields["no_portrait"]
        self.layout = (
            *("name", row("at_health", "hp"), "line", "about", "figure", "picture"),
            *(["no_portrait"] if old.portrait_url else []),
            FoldUnlessFilled("It brings others", *rows),
        )

    def _offer_company(self, enemy: Enemy) -> list[Any]:
        """They are copies, so one that the bestiary has since changed or lost is offered too."""
        self._known = {
            str(e.pk): replace(e.profile, phases=()) for e in enemy.campaign.enemies.all()
        }
        labels = {key: profile.name for key, profile in self._known.items()}
        for number, (profile, count) in enumerate(Counter(self.old.brings).items()):
            key = next((k for k, known in self._known.items() if known == profile), f"kept{number}")
            self._known[key] = profile
            labels.setdefault(key, f"{profile.name}, as it was")
            self.initial = {**self.initial, f"brings{number}": key, f"count{number}": count}
        for number in range(KINDS_BROUGHT):
            self.fields[f"brings{number}"] = forms.ChoiceField(
                label="Who", choices=[("", "Nobody"), *labels.items()], required=False
            )
            self.fields[f"count{number}"] = NumberField(
                1, MOST_OF_A_KIND, label="How many", initial=1, required=False
            )
        return [row(f"brings{number}", f"count{number}") for number in range(KINDS_BROUGHT)]

    def phase(self, portrait_url: str) -> BossPhase:
        data = self.cleaned_data
        brings = [
            self._known[key]
            for number in range(KINDS_BROUGHT)
            if (key := data[f"brings{number}"])
            for _ in range(data[f"count{number}"] or 1)
        ]
        return BossPhase(
            data["name"],
            data["at_health"] or 0,
            data["hp"] or 0,
            data["line"],
            portrait_url=portrait_url,
            figure=code_of(data["name"]) if data["figure"] == _FROM_ITS_NAME else data["figure"],
            about=data["about"],
            brings=tuple(brings),
        )
