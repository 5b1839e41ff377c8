"""Setting up a match: its options, and who plays whom."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec.structs import asdict

from battles.arena.access import arranges_everyone
from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import TEAMS, Role
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Jets, Options, State
from battles.arena.services import dungeoneers, stages
from battles.live.forms import CommandForm, hidden_number
from battles.live.onlookers import Onlooker
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Member
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import Fold, OnceForm, row

from .fields import one_of

COMPUTER = "computer"
_JETS = {
    Jets.FIXED: "Where the stage shows them",
    Jets.CHOSEN: "The GM places them",
    Jets.ROLLED: "Rolled for",
}


class OptionsForm(OnceForm):
    layout: tuple[Any, ...] = ("stage", row("rounds", "minutes"), "jets", "bat_pushes_five")

    stage = forms.ChoiceField()
    rounds = NumberField(1, 50)
    minutes = NumberField(0, 600, help_text="0 is no clock.")
    jets = forms.TypedChoiceField(label="Sector Z’s jets", coerce=Jets)
    bat_pushes_five = forms.BooleanField(label="The Home Run Bat always pushes 5", required=False)

    def __init__(self, data: QueryDict | None, member: Member, state: State) -> None:
        designs = list(member.campaign.stages.all())
        self.stages = {"standard": STANDARD} | {str(design.pk): design.stage for design in designs}
        present = "standard" if state.stage == STANDARD else "present"
        if source := stages.find_source(designs, state):
            present = str(source.pk)
        self.stages.setdefault(present, state.stage)
        super().__init__(data, initial={**asdict(state.options), "stage": present})
        if self.stages[present] != state.stage:
            self.fields["stage"].help_text = (
                f"{state.stage.name} has been edited since it was chosen. "
                "Saving takes it as it is now."
            )
        # Hosted by a player, the match would otherwise wait for a GM who may not be there.
        jets = [
            way
            for way in Jets
            if member.is_gm or way in (Jets.FIXED, Jets.ROLLED, state.options.jets)
        ]
        offers = {
            "stage": [(key, stage.name) for key, stage in self.stages.items()],
            "jets": [(way.value, _JETS[way]) for way in jets],
        }
        for name, choices in offers.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices

    def chosen(self) -> commands.Configure:
        said = self.cleaned_data
        options = Options(**{name: said[name] for name in Options.__struct_fields__})
        key = said["stage"]
        return commands.Configure(options, self.stages[key], int(key) if key.isdigit() else None)


class NewMatchForm(OptionsForm):
    layout = ("name", Fold("Stage and options", *OptionsForm.layout))

    name = LineField(initial="Arena match")


class SeatedForm(CommandForm):
    team = forms.TypedChoiceField(
        choices=list(enumerate(TEAMS)), coerce=int, widget=forms.RadioSelect, initial=0
    )
    player = forms.ChoiceField(label="Played by")

    @cached_property
    def people(self) -> dict[str, str]:
        return people(self.onlooker)

    def prepare(self) -> None:
        self.offer("player", list(self.people.items()))

    def seat(self) -> tuple[int, int | None, str]:
        team, player = self.cleaned_data["team"], self.cleaned_data["player"]
        return (team, None, "") if player == COMPUTER else (team, int(player), self.people[player])


def people(onlooker: Onlooker) -> dict[str, str]:
    """Those to whom this person may give a dungeoneer, starting with itself."""
    me = onlooker.member
    assert me
    others = me.campaign.members.select_related("user") if arranges_everyone(onlooker) else ()
    found = {str(member.user_id): member.user.name for member in (me, *others)}
    return found | {COMPUTER: "The computer"}


class JoinForm(SeatedForm):
    layout = ("who", "role", row("team", "player"))

    who = forms.ChoiceField(label="Dungeoneer")
    role = one_of(
        Role,
        label="Your Quester’s role",
        help_text="The role’s ready-made numbers take its name, portrait and Brawl Move names.",
    )

    def prepare(self) -> None:
        super().prepare()
        member, state = self.onlooker.member, self.onlooker.state
        assert member
        mine = {} if arranges_everyone(self.onlooker) else {"owner": member.user_id}
        approved = dungeoneers.of(member.campaign).filter(in_play__isnull=False, **mine)
        self.sheets = READY_MADE | {f"own-{d.pk}": d.shown.sheet for d in approved}
        self.questers = {
            f"quester-{q.pk}": q for q in member.campaign.questers.in_play().filter(**mine)
        }
        sheets = [(key, f"{sheet.name} ({sheet.role})") for key, sheet in self.sheets.items()]
        groups: dict[str, Any] = {
            "Ready-made": sheets[: len(READY_MADE)],
            "Approved by the GM": sheets[len(READY_MADE) :],
            "Bring my Quester": [(key, str(quester)) for key, quester in self.questers.items()],
        }
        self.offer("who", [(label, options) for label, options in groups.items() if options])
        self.initial["team"] = int(len(state.team(1)) < len(state.team(0)))
        own = [f"own-{d.pk}" for d in approved if d.owner_id == member.user_id]
        present = [fighter.sheet for fighter in state.fighters.values()]
        fresh = (key for key in (*own, *READY_MADE) if self.sheets[key] not in present)
        self.initial["who"] = next(fresh, None)
        if not arranges_everyone(self.onlooker):
            self.initial["player"] = member.user_id
            self.fields["player"].widget = forms.HiddenInput()

    def command(self) -> commands.Command:
        who = self.cleaned_data["who"]
        if quester := self.questers.get(who):
            sheet = dungeoneers.build_quester_sheet(quester, self.cleaned_data["role"])
            return commands.Join(sheet, *self.seat(), quester_id=quester.pk)
        return commands.Join(self.sheets[who], *self.seat())


class SeatForm(SeatedForm):
    fighter = hidden_number()

    def command(self) -> commands.Command:
        if self.cleaned_data["fighter"] not in self.onlooker.state.fighters:
            raise Refusal("That dungeoneer is no longer in the match.")
        return commands.Assign(self.cleaned_data["fighter"], *self.seat())


class RemoveForm(CommandForm):
    makes = commands.Remove
    fighter = hidden_number()


class FillForm(CommandForm):
    makes = commands.Fill


class StartForm(CommandForm):
    makes = commands.Start


class CallOffForm(CommandForm):
    makes = commands.CallOff


FORMS: dict[str, type[CommandForm]] = {
    "join": JoinForm,
    "seat": SeatForm,
    "remove": RemoveForm,
    "fill": FillForm,
    "start": StartForm,
    "call-off": CallOffForm,
}
