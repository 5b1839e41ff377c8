"""What is sent from the match page."""

from typing import Any

from django import forms

from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import Standing
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import Until
from battles.arena.engine.squares import HEADINGS
from battles.arena.engine.steps import Lean
from battles.live.forms import CommandForm, hidden_number
from characters.rules import limits
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import Form, row

from .fields import ConditionsField, SquareField, SquaresField, one_of


class AimFields(Form):
    """An action as it is being aimed. The preview and the action itself read the same fields."""

    deed = LineField(required=False)  # the action's key; the name is part of an address
    aim = SquareField(required=False)
    end = SquareField(required=False)
    way = forms.ChoiceField(choices=[(name, name) for name in HEADINGS], required=False)
    most = hidden_number(required=False)

    @property
    def lean(self) -> Lean:
        return Lean(HEADINGS.get(self.cleaned_data.get("way", "")), self.cleaned_data.get("most"))


class FighterForm(CommandForm):
    fighter = hidden_number()


class EndTurnForm(FighterForm):
    makes = commands.EndTurn
    turn = hidden_number()


class AutopilotForm(FighterForm):
    makes = commands.Autopilot
    turn = hidden_number()


class ActForm(FighterForm, AimFields):
    makes = commands.Act

    turn = hidden_number()
    done = hidden_number(required=False)
    words = LineField(max_length=limits.TEXT, required=False)

    def arguments(self) -> dict[str, Any]:
        said = super().arguments()
        kept = {name: said[name] for name in said.keys() - {"deed", "way", "most"}}
        return kept | {"action": said["deed"], "lean": self.lean}


class AnswerForm(FighterForm):
    makes = commands.Answer
    prompt = hidden_number()
    yes = forms.BooleanField(required=False)


class StandingForm(FighterForm):
    makes = commands.SetStanding

    opportunity = forms.TypedChoiceField(
        label="Opportunity attacks",
        choices=[(Standing.ALWAYS, "Always"), (Standing.NEVER, "Never"), (Standing.ASK, "Ask me")],
        coerce=Standing,
        widget=forms.RadioSelect,
    )
    catching = forms.TypedChoiceField(
        label="Hang on when pushed off an edge",
        choices=[
            (Standing.ALWAYS, "Always"),
            (Standing.OVER_A_PIT, "Only over a pit"),
            (Standing.NEVER, "Never"),
            (Standing.ASK, "Ask me"),
        ],
        coerce=Standing,
        widget=forms.RadioSelect,
        help_text="Hanging on leaves you prone, which drops your items.",
    )


class GmForm(CommandForm):
    is_for_gm = True


class JetForm(GmForm):
    makes = commands.AnswerWithSquare
    prompt = hidden_number()
    square = SquareField()


class PutForm(GmForm, FighterForm):
    makes = commands.Put
    square = SquareField(label="Move to")


class HpForm(GmForm, FighterForm):
    makes = commands.ChangeHp
    layout = (row("by", "temp_hp"),)

    by = NumberField(-limits.DAMAGE, limits.DAMAGE, label="Change HP by", initial=0)
    temp_hp = NumberField(0, limits.DAMAGE, label="Set temporary HP", required=False)


class AfflictForm(GmForm, FighterForm):
    makes = commands.Afflict
    layout = ("conditions", row("until", "ongoing"))

    conditions = ConditionsField()
    until = one_of(
        Until, label="Lasting", initial=Until.SAVE, help_text="The user is whoever’s turn it is."
    )
    ongoing = NumberField(0, 99, label="Ongoing damage", initial=0, help_text="A save ends it.")


class CureForm(GmForm, FighterForm):
    makes = commands.Cure
    label = LineField()


class ItemForm(GmForm):
    makes = commands.PlaceItem
    layout = (row("item", "square"),)

    item = one_of(Item, none="None: clear the square", initial=Item.BAT)
    square = SquareField()


class TerrainForm(GmForm):
    makes = commands.SetTerrain
    terrain = one_of(Terrain, none="None", help_text="It lasts until this round ends.")


class LandscapeForm(GmForm):
    makes = commands.Landscape
    layout = (row("squares", "ground"),)

    squares = SquaresField()
    ground = forms.ChoiceField(
        label="Become",
        choices=[
            ("solid", "Solid ground"),
            ("difficult", "Difficult terrain"),
            ("clear", "As the stage has them"),
        ],
    )


FORMS: dict[str, type[CommandForm]] = {
    "act": ActForm,
    "end-turn": EndTurnForm,
    "autopilot": AutopilotForm,
    "answer": AnswerForm,
    "standing": StandingForm,
    "jet": JetForm,
    "put": PutForm,
    "hp": HpForm,
    "afflict": AfflictForm,
    "cure": CureForm,
    "item": ItemForm,
    "terrain": TerrainForm,
    "landscape": LandscapeForm,
}
