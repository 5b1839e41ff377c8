"""A dungeoneer of one's own: its numbers, and its powers built from parts."""

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict, replace

from battles.arena.engine import power_checks, wording
from battles.arena.engine.dungeoneers import FLY, MOST_POWERS, Role, Sheet
from battles.arena.engine.powers import ActionType, Defence, Power, Reach, Until, Use, Whom
from battles.live.forms import hidden_number
from characters.rules.words import counted, folded
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.forms import Fold, Form, OnceForm, row

from .fields import AmountField, ConditionsField, one_of

_SNEAK = "Extra damage with combat advantage"


def _part(most: int, label: str, least: int = 0) -> NumberField:
    return NumberField(least, most, label=label, required=False)


class PowerForm(Form):
    """A slot that is untouched, or left out, holds no power."""

    sends_csrf = marks_optional = False
    layout = (
        "name",
        "is_left_out",
        row("action", "use", "uses", "points"),
        row("reach", "range", "burst", "whom"),
        row("bonus", "defence"),
        row("damage", "damage_type"),
        "sneak",
        "half_on_miss",
        Fold("Movement", row("push", "pull", "slide"), row("shift", "teleport")),
        Fold("Conditions and ongoing damage", "conditions", row("until", "ongoing")),
        Fold("Healing and protection", "surge", row("heal", "temp_hp", "resist", "guard")),
        "text",
    )

    name = LineField(error_messages={"required": "Give this power a name, or leave it out."})
    is_left_out = forms.BooleanField(label="Leave this power out", required=False)
    action = one_of(ActionType)
    use = one_of(Use)
    uses = _part(5, "Uses", 1)
    points = _part(9, "Power points")
    reach = one_of(Reach, label="Kind")
    range = _part(20, "Range", 1)
    burst = _part(5, "Burst size")
    whom = one_of(Whom, label="Targets")
    bonus = _part(30, "Attack bonus", -10)
    defence = one_of(Defence, label="Against", none="No attack roll")
    damage = AmountField()
    damage_type = LineField(label="Damage type", required=False, max_length=30)
    sneak = AmountField(label=_SNEAK)
    half_on_miss = forms.BooleanField(label="Half damage on a miss", required=False)
    push = _part(15, "Push")
    pull = _part(15, "Pull")
    slide = _part(15, "Slide")
    shift = _part(10, "Then you shift")
    teleport = _part(15, "Or you teleport")
    conditions = ConditionsField()
    until = one_of(Until, label="Conditions and protection last")
    ongoing = _part(30, "Ongoing damage")
    surge = forms.BooleanField(label="Spends a healing surge", required=False)
    heal = AmountField(label="Healing", help_text="An attack gives all these to you, on a hit.")
    temp_hp = _part(50, "Temporary HP")
    resist = _part(20, "Resist all")
    guard = _part(10, "Defense bonus")
    text = TextField(label="Anything else, for the GM to apply", required=False, rows=2)

    def __init__(self, data: QueryDict | None, number: int, power: Power | None) -> None:
        start = power if power and data is None else Power("")
        super().__init__(
            data,
            prefix=f"power{number}",
            initial={name: value for name, value in asdict(start).items() if value},
            empty_permitted=True,
            use_required_attribute=False,
        )
        self.number = number
        self.gist = wording.summary(start) if start.name else ""

    def has_changed(self) -> bool:
        """Whether it holds a power. Django checks the slot only if it does."""
        is_filled_in = any(self[name].data for name in self.changed_data)
        return is_filled_in and not self["is_left_out"].data

    def clean(self) -> None:
        if self.errors.keys() <= {"name"}:
            for part, problem in power_checks.problems(self.power):
                self.add_error(part, problem)

    @property
    def power(self) -> Power:
        parts = {name: value for name, value in self.cleaned_data.items() if value}
        return replace(Power(""), **parts)


class VersionedForm(OnceForm):
    version = hidden_number(initial=0)
    comment = TextField(required=False, rows=2)


class SheetForm(VersionedForm):
    layout = (
        row("name", "role"),
        row("hp", "surges", "speed", "initiative", "points"),
        row("ac", "fortitude"),
        row("reflex", "will"),
        row("basic_bonus", "basic_damage"),
        "basic_sneak",
        "text",
        "comment",
    )

    name = LineField()
    role = one_of(Role)
    hp = NumberField(2, 200, label="HP")
    surges = NumberField(0, 30)
    speed = NumberField(FLY, 10)
    initiative = NumberField(-10, 20)
    points = NumberField(0, 9, label="Power points")
    ac = NumberField(1, 40, label="AC")
    fortitude = NumberField(1, 40)
    reflex = NumberField(1, 40)
    will = NumberField(1, 40)
    basic_bonus = NumberField(-10, 30, label="Basic bonus")
    basic_damage = AmountField(label="Basic damage", required=True)
    basic_sneak = AmountField(label=_SNEAK, help_text="These three are your melee basic attack.")
    text = TextField(label="Description and feats", required=False, rows=2)
    comment = TextField(label="A note with this version", required=False, rows=2)

    def __init__(self, data: QueryDict | None, start: Sheet, version: int = 0) -> None:
        basic = start.basic
        own = {"basic_bonus": basic.bonus, "basic_damage": basic.damage, "basic_sneak": basic.sneak}
        super().__init__(data, initial={**asdict(start), **own, "version": version})
        self.basic = basic
        self.slots = [
            PowerForm(
                data, number, start.powers[number - 1] if number <= len(start.powers) else None
            )
            for number in range(1, MOST_POWERS + 1)
        ]

    @property
    def used_slots(self) -> list[PowerForm]:
        return [slot for slot in self.slots if slot.has_changed()]

    def clean(self) -> None:
        names, points = set(), self.cleaned_data.get("points")
        for slot in self.used_slots:
            if slot.is_valid():
                power = slot.power
                if folded(power.name) in names:
                    slot.add_error("name", "Another power has this name.")
                names.add(folded(power.name))
                if points is not None and power.points > points:
                    has = counted(points, "power point")
                    slot.add_error("points", f"The dungeoneer has {has}, so could never use this.")
            if slot.errors:
                self.add_error(None, f"Power {slot.number} needs a change: see below.")

    @property
    def sheet(self) -> Sheet:
        said = self.cleaned_data
        basic = replace(self.basic, **{p: said[f"basic_{p}"] for p in ("bonus", "damage", "sneak")})
        numbers = {name: said[name] for name in Sheet.__struct_fields__ if name in said}
        powers = tuple(slot.power for slot in self.used_slots)
        return Sheet(**numbers, basic=basic, powers=powers)
