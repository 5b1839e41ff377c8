"""Adding Questers and enemies."""

from django import forms
from django.utils.text import Truncator

from battles.ticks import questers
from battles.ticks.drawings import with_its_figure
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import ENEMIES, QUESTERS, Profile
from characters.rules import limits
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.health import ENEMY_ATHLETICS, ENEMY_LIVES
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import row

from .base import SidedForm, side_field


class AddQuestersForm(SidedForm):
    layout = ("questers", row("side", "lives"))

    questers = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Pick at least one Quester."},
    )
    side = side_field()
    lives = NumberField(1, limits.LIVES)

    def prepare(self) -> None:
        state = self.onlooker.state
        self.fields["side"].initial = "" if state.free_for_all else QUESTERS
        self.fields["lives"].initial = state.quester_lives
        self.party = self.onlooker.battle.campaign.questers.in_play()
        seated = () if self.is_bound else questers.fighter_ids(state)
        self.offer("questers", list(self.party.exclude(pk__in=seated).values_list("pk", "name")))

    def command(self) -> commands.Join:
        data = self.cleaned_data
        profiles = map(
            questers.profile_of, self.party.with_sheets().filter(pk__in=data["questers"])
        )
        return commands.Join(
            tuple(commands.Entrant(p, data["side"], data["lives"]) for p in profiles)
        )


class ArrivalForm(SidedForm):
    count = NumberField(1, limits.FIGHTERS, label="How many", initial=1)
    side = side_field(ENEMIES)
    lives = NumberField(
        1, limits.LIVES, required=False, widget=forms.NumberInput({"placeholder": "Usual"})
    )
    is_hidden = forms.BooleanField(label="Hidden until revealed, or until it acts", required=False)

    def join(self, profile: Profile, usual_lives: int) -> commands.Join:
        data = self.cleaned_data
        lives = data["lives"] or usual_lives
        entrant = commands.Entrant(profile, data["side"], lives, is_hidden=data["is_hidden"])
        return commands.Join((entrant,) * data["count"])


def _summary(enemy: Profile) -> str:
    gist = Truncator(enemy.about.partition(".")[0]).chars(24)
    return f"{enemy.name}, {enemy.hp} HP" + (f": {gist}" if gist else "")


class AddEnemiesForm(ArrivalForm):
    layout = ("enemy", row("count", "lives", "side"), "is_hidden")

    enemy = forms.TypedChoiceField(coerce=int, label="From the bestiary")

    def prepare(self) -> None:
        self.enemies = self.onlooker.battle.campaign.enemies.in_bulk()
        self.offer("enemy", [(pk, _summary(enemy.profile)) for pk, enemy in self.enemies.items()])

    def command(self) -> commands.Join:
        enemy = self.enemies[self.cleaned_data["enemy"]]
        profile = enemy.profile
        return self.join(with_its_figure(profile) if profile.phases else profile, enemy.lives)


class ImproviseForm(ArrivalForm):
    layout = (
        "name",
        row("hp", "attack", "defense", "initiative"),
        row("count", "lives", "side"),
        "is_hidden",
    )

    name = LineField()
    hp = NumberField(1, limits.HP, label="HP", initial=40)
    attack = NumberField(1, limits.POOL, initial=4)
    defense = NumberField(1, limits.POOL, initial=3)
    initiative = NumberField(1, limits.POOL, initial=3)

    def command(self) -> commands.Join:
        data = self.cleaned_data
        levels = dict.fromkeys(ATTACKING, data["attack"]) | {
            Ability.DEFENSE: data["defense"],
            Ability.INITIATIVE: data["initiative"],
            Ability.ATHLETICS: ENEMY_ATHLETICS,
        }
        return self.join(Profile(data["name"], data["hp"], levels, is_enemy=True), ENEMY_LIVES)
