"""Everything that a player or the GM can ask of a battle."""

from msgspec import Struct

from characters.rules.abilities import Ability
from characters.rules.actions import Rest
from characters.rules.effects import Condition
from characters.rules.health import Mode
from characters.rules.options import Options
from characters.rules.wounds import Health

from .fighters import Profile, Way
from .stages import Stage


class Command(Struct, frozen=True, omit_defaults=True, kw_only=True, tag=str.lower):
    pass


class ForFighter(Command, frozen=True, kw_only=True):
    """What a fighter's player may ask. Every other command is the GM's alone."""

    fighter: int


class RollInitiative(ForFighter, frozen=True):
    specialty: str = ""


class SetStanding(ForFighter, frozen=True):
    way: Way


class Ready(ForFighter, frozen=True):
    """Equip a weapon for free, before the battle."""

    weapon: str


# On a fighter's turn


class OnTurn(ForFighter, frozen=True, kw_only=True):
    turn: int
    words: str = ""
    may_wait: bool = False  # for Style. Only a player's own move does, and not in practice


class Act(OnTurn, frozen=True):
    """An attack, a Grab, a Throw or an item, by its key in the fighter's arsenal."""

    key: str
    targets: tuple[int, ...] = ()
    several: tuple[int, ...] = ()  # the targets instead, if it turns out to take several
    helped: tuple[int, ...] = ()  # the targets instead, if it turns out to be for an ally


class RepeatCombo(OnTurn, frozen=True):
    targets: tuple[int, ...] = ()
    several: tuple[int, ...] = ()
    helped: tuple[int, ...] = ()


class Charge(OnTurn, frozen=True):
    ticks: int


class Scan(OnTurn, frozen=True):
    target: int


class UseSkill(OnTurn, frozen=True):
    ability: Ability
    specialty: str = ""
    needs: int = 1
    opponent: int | None = None
    opposed_by: Ability | None = None


class Escape(OnTurn, frozen=True):
    ability: Ability


class Equip(OnTurn, frozen=True):
    weapon: str


class Custom(OnTurn, frozen=True):
    """With a target it is an attack; without, a roll for the GM to read."""

    name: str
    speed: int
    rate: int
    ability: Ability | None = None
    damage: int = 0
    target: int | None = None
    needs_ruling: bool = True  # the GM's own does not, nor one in practice


class TakeRest(OnTurn, frozen=True):
    rest: Rest


class Wait(OnTurn, frozen=True):
    pass


class EndTurn(OnTurn, frozen=True):
    speed: int | None = None


# Those that Style can help.
Describable = Act | RepeatCombo | UseSkill | Escape


# In answer to a prompt


class Answer(ForFighter, frozen=True, kw_only=True):
    prompt: int
    words: str = ""


class Defend(Answer, frozen=True):
    way: Way
    key: str = ""  # of the opposing attack
    specialty: str = ""
    whole_combo: bool = False


class Recover(Answer, frozen=True):
    pass


class UpB(Answer, frozen=True):
    key: str = ""  # none gives up


class Counter(Answer, frozen=True):
    """With neither an attack nor an ability, lets it pass."""

    key: str = ""
    ability: Ability | None = None


class Withdraw(Answer, frozen=True):
    """Stop waiting for the GM's ruling."""


class TakeTest(Answer, frozen=True):
    specialty: str = ""


# The GM's


class Entrant(Struct, frozen=True):
    profile: Profile
    side: str  # empty for a side of its own
    lives: int
    damage: int = 0
    is_hidden: bool = False


class Join(Command, frozen=True):
    entrants: tuple[Entrant, ...]
    health: dict[int, Health] = {}  # on the mission, by Quester's id


class Configure(Command, frozen=True):
    mode: Mode
    shock: int


class SetStage(Command, frozen=True):
    stage: Stage


class SetStyleWait(Command, frozen=True):
    is_on: bool


class Refresh(Command, frozen=True):
    """Copy in the sheets and the campaign's options as they are now."""

    profiles: dict[int, Profile] = {}
    options: Options | None = None


class CallInitiative(Refresh, frozen=True):
    health: dict[int, Health] = {}  # on the mission, by Quester's id


class RollForAll(Command, frozen=True):
    pass


class MoveOn(Command, frozen=True):
    """Stop waiting: answer each open prompt in the plainest way, or make the turn Idle."""

    only: tuple[int, ...] | None = None  # for these fighters, and so not for the GM


class CallOff(Command, frozen=True):
    pass


class Rule(Command, frozen=True):
    """The GM's word on a custom action."""

    prompt: int
    accepted: bool
    speed: int | None = None
    rate: int | None = None
    damage: int | None = None


class AnswerStyle(Command, frozen=True):
    """Let a described move go on, with so many dice of Style."""

    prompt: int
    dice: int = 0


class Waive(Command, frozen=True):
    prompt: int


class OnFighter(Command, frozen=True, kw_only=True):
    fighter: int


class Remove(OnFighter, frozen=True):
    pass


class Rename(OnFighter, frozen=True):
    name: str
    figure: str = ""  # the drawing that it has now, if that comes from its name


class Hurt(OnFighter, frozen=True):
    amount: int  # negative heals


class Override(OnFighter, frozen=True):
    health: int | None = None
    tick: int | None = None
    dv: int | None = None
    lives: int | None = None
    side: str | None = None


class SetHidden(OnFighter, frozen=True):
    is_hidden: bool


class AddCondition(OnFighter, frozen=True):
    text: str
    turns: int = 0
    condition: Condition | None = None  # with none, the text is only a mark
    others: tuple[int, ...] = ()  # who get it too


class EndCondition(OnFighter, frozen=True):
    text: str


class SetFree(OnFighter, frozen=True):
    """End the hold on this fighter."""


class GiveStyle(OnFighter, frozen=True):
    dice: int
    on_defence: bool = False


class GiveDice(OnFighter, frozen=True):
    dice: int


class EnterDice(OnFighter, frozen=True):
    faces: tuple[int, ...]


class Swap(OnFighter, frozen=True):
    other: int


class GrantCounter(OnFighter, frozen=True):
    pass


class CallTest(OnFighter, frozen=True):
    ability: Ability
    needs: int
    is_secret: bool = False


class CallRecovery(OnFighter, frozen=True):
    needs: int | None = None
