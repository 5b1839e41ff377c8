"""What a kind of effect has to say for itself, and what a battle lets it do."""

from abc import ABC, abstractmethod
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from characters.rules.abilities import Ability
from characters.rules.attacks import Attack
from characters.rules.health import Mode
from characters.rules.provisos import Plight, Whom

if TYPE_CHECKING:
    from .effect import Condition, Effect


class When(StrEnum):
    ALWAYS = "always"
    ON_USE = "on_use"
    ON_HIT = "on_hit"
    ON_MISS = "on_miss"
    WITH_ATTACK = "with_attack"
    LATER = "later"
    ON_COMMAND = "on_command"
    ON_STOP = "on_stop"
    IN_FORM = "in_form"
    TURN_START = "turn_start"
    ATTACKED = "attacked"
    BEFORE_HIT = "before_hit"
    AFTER_HIT = "after_hit"
    FALLS = "falls"
    ENDS = "ends"

    @property
    def label(self) -> str:
        return _WHENS[self][0]

    @property
    def clause(self) -> str:
        return _WHENS[self][1]

    @property
    def is_standing(self) -> bool:
        """The effect is simply in force, and so has no duration."""
        return self in (When.ALWAYS, When.WITH_ATTACK, When.IN_FORM)

    @property
    def is_reaction(self) -> bool:
        """It waits on whoever bears it, and needs no action."""
        return self in _REACTIONS


_WHENS = {
    When.ALWAYS: ("Always", ""),
    When.ON_USE: ("On use", ""),
    When.ON_HIT: ("On a hit", "on a hit"),
    When.ON_MISS: ("On a miss", "on a miss"),
    When.WITH_ATTACK: ("With this attack only", "with this attack"),
    When.LATER: ("Some ticks after use", "later"),
    When.ON_COMMAND: ("As a second action of its own", "as an action of its own"),
    When.ON_STOP: ("When it stops an attack", "if it stops the attack"),
    When.IN_FORM: ("In the second form", "in that form"),
    When.TURN_START: ("When the bearer’s turn starts", "when your turn starts"),
    When.ATTACKED: ("When the bearer is attacked", "when you are attacked"),
    When.BEFORE_HIT: ("When the bearer would be hit", "when you would be hit"),
    When.AFTER_HIT: ("When the bearer is hit", "when you are hit"),
    When.FALLS: ("When the bearer loses a life", "when you lose a life"),
    When.ENDS: ("When this condition ends", "when it ends"),
}
_REACTIONS = frozenset(
    (When.TURN_START, When.ATTACKED, When.BEFORE_HIT, When.AFTER_HIT, When.FALLS, When.ENDS)
)

WOUND = 10  # damage; a house value


class Per(StrEnum):
    """What an effect's amount is counted in."""

    FLAT = "flat"
    SHARE = "share"
    CHARGE = "charge"
    MARGIN = "margin"
    WOUNDS = "wounds"

    @property
    def label(self) -> str:
        return {
            Per.FLAT: "Just that",
            Per.SHARE: "Per cent of the damage dealt or stopped",
            Per.CHARGE: "For each charge",
            Per.MARGIN: "For each point of margin",
            Per.WOUNDS: f"For each {WOUND} damage that its user has taken",
        }[self]

    @property
    def clause(self) -> str:
        """It follows an effect's words. A share is said in place of the amount."""
        return {
            Per.CHARGE: " for each charge",
            Per.MARGIN: " for each point of margin",
            Per.WOUNDS: f" for each {WOUND} damage that you have taken",
        }.get(self, "")


# What extra dice can apply to: an ability, or a kind of roll that cuts across abilities.
ROLLS = {ability.value: ability.label for ability in Ability} | {
    "recovery": "recovery rolls",
    "dodge": "dodging",
    "block": "blocking",
    "grab": "Grab",
    "throw": "Throw",
}


class EffectKind(ABC):
    # The fields of an `Effect` that this kind uses. Forms and files ask for these and no others.
    has_amount = True
    has_rolls = False
    has_attack = False
    has_condition = False
    text_label = ""  # what it calls `Effect.text`, if it uses that
    takes_a_share = False  # whether its amount can be a share of some damage
    usual_whom = Whom.SELF
    is_personal = False  # by default it is for its user, whatever the move is aimed at

    @property
    @abstractmethod
    def key(self) -> str:
        """Stored, and written in catalogue files: never change one."""

    @property
    @abstractmethod
    def label(self) -> str: ...

    @property
    @abstractmethod
    def worth(self) -> float:
        """To whoever it happens to, in points of damage: for each point, and each turn."""

    @abstractmethod
    def words(self, effect: Effect) -> str:
        """A clause, such as "you heal 20"."""

    def objection(self, effect: Effect) -> str | None:
        """What is wrong with its figures, if anything."""
        if self.has_amount and not effect.amount:
            return "Give this effect an amount."
        if self.text_label and not effect.text:
            return f"Fill in “{self.text_label}”."
        return None

    def value(self, effect: Effect) -> float:
        """For one turn, or at once."""
        return self.worth * (effect.usual_amount if self.has_amount else 1)

    def is_wasted(self, effect: Effect, *, plight: Plight, lives: int, mode: Mode) -> bool:
        """Whether the computer should save it for a worse moment."""
        return False


class Affected(Protocol):
    """The fighter that an instant effect happens to."""

    @property
    def name(self) -> str: ...

    def hurt(self, amount: int) -> None: ...

    def hurt_allies(self, amount: int) -> None: ...

    def heal(self, amount: int) -> int:
        """Gives how much of it was needed."""

    def give_lives(self, lives: int) -> int:
        """Gives how many it could take."""

    def delay(self, ticks: int) -> None: ...

    def make_inactive(self) -> None: ...

    def give(self, condition: Condition, turns: int, ticks: int) -> None: ...

    def end(self, condition: str) -> bool:
        """False if it did not have it."""

    def cure(self) -> list[str]:
        """Gives the names of what it had."""

    def change_dv(self, dice: int) -> None: ...

    def launch(self) -> bool:
        """Force a recovery roll. False in a battle that has none."""

    def store_charge(self, most: int) -> int:
        """Gives how many it now has."""

    def spend_charges(self) -> int: ...

    def roll_die(self, sides: int) -> int:
        """The move's later effects can ask what it showed."""

    def stop_hit(self) -> None: ...

    def pass_hit(self) -> str:
        """To whoever gave the condition. Gives their name, if they can take it."""

    def be_held(self) -> bool:
        """By the effect's user."""

    def change_form(self, name: str) -> bool:
        """Gives whether it is now in the second form."""

    def lend_move(self) -> str:
        """To the effect's user. Gives its name, if there was one."""

    def summon(self, name: str, hp: int, attack: Attack) -> bool: ...


class Instant(EffectKind):
    """It happens once."""

    heals = False  # a turn allows one healing item
    slows = False  # nobody is slowed twice without a turn between
    action = "Use"  # on its button, when it is a move's second action

    @abstractmethod
    def happen(self, effect: Effect, fighter: Affected) -> str:
        """Do it, and give the log's words for after the source's name: "heals Mario by 20".

        With no words, nothing happened, and the log says nothing.
        """

    def objection(self, effect: Effect) -> str | None:
        return "This amount cannot be negative." if effect.amount < 0 else super().objection(effect)


class Figure(Enum):
    """What a lasting effect can change. The rules read each through `changes` or `adjusted`."""

    DICE = auto()
    DAMAGE_DEALT = auto()
    DAMAGE_TAKEN = auto()
    MAX_HP = auto()
    SPEED = auto()
    RECOVERY_SUCCESSES = auto()
    RECOVERY_REROLLS = auto()
    ATTACKS = auto()
    EXTRA_HITS = auto()
    SOAK = auto()
    HELPLESS = auto()


class Occasion(NamedTuple):
    """What a figure is being worked out for, or what has set an effect off."""

    rolls: tuple[str, ...] = ()  # the names in ROLLS that this roll goes by
    attack: Attack | None = None  # whose damage this is
    margin: int = 0
    bearer: Plight | None = None
    other: Plight | None = None  # the bearer's target, or its attacker
    damage: int = 0  # just dealt, or stopped
    face: int = 0  # of the move's own die


class Lasting(EffectKind):
    """It is in force for some turns, or for as long as its source is worn."""

    @property
    @abstractmethod
    def figure(self) -> Figure: ...

    def change(self, effect: Effect, occasion: Occasion) -> int:
        """What it adds to its figure, or 0 if it does not apply."""
        return effect.amount if self.has_amount else 1


# What things are worth to the computer, in points of damage.
LIFE = 30.0  # on top of the damage that takes it
TICK = 3.0  # about what a fair move deals in one

KINDS: dict[str, EffectKind] = {}


def defined[K: type[Instant] | type[Lasting]](kind: K) -> K:
    """A kind that leaves out its words, its worth or what it does cannot be imported."""
    instance = kind()
    if instance.key in KINDS:
        raise TypeError(f"{kind.__name__} needs a key of its own.")
    KINDS[instance.key] = instance
    return kind
