"""A battle at one moment, including every choice that it is waiting for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct, field

from characters.rules.abilities import Ability
from characters.rules.combos import Combo
from characters.rules.gear import Design
from characters.rules.health import QUESTER_LIVES, Mode
from characters.rules.options import Options
from characters.rules.tally import Part

from .commands import Custom, Describable
from .fighters import ENEMIES, QUESTERS, Fighter, Way, sort_by_joining
from .stages import Armed, Dropped, Hazard, Stage
from .steps import AnyStep, Attempt, Complete, Declared, Later

PLAIN_SHOCK = 100  # Shock is kept in hundredths


class Phase(StrEnum):
    LOBBY = "lobby"
    INITIATIVE = "initiative"
    RUNNING = "running"
    OVER = "over"


@dataclass(frozen=True)
class Carried:
    design: Design
    uses: int


# Items stay in the ledger and are handed in: for each fighter's id, its items by their ids.
Stock = Mapping[int, Mapping[int, Carried]]


class Turn(Struct, omit_defaults=True):
    id: int
    fighter: int
    dv_lost_before: int = 0  # given back if the GM hands the turn to someone else
    speed_changes: tuple[Part, ...] = ()  # as they stood when the turn began
    combo: Combo = field(default_factory=Combo)
    keys: tuple[str, ...] = ()  # of its attacks, to repeat them
    has_healed: bool = False
    has_equipped: bool = False
    defences: dict[int, Way] = {}  # chosen for the whole combo
    to_repeat: tuple[str, ...] | None = None
    repeat_targets: tuple[int, ...] = ()
    repeat_several: tuple[int, ...] = ()
    repeat_helped: tuple[int, ...] = ()
    dv_changes_before: tuple[Part, ...] = ()


class Prompt(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    id: int
    fighter: int

    @property
    def answerer(self) -> int | None:
        """None stands for the GM."""
        return self.fighter


class DefencePrompt(Prompt, frozen=True):
    pass


class CounterPrompt(Prompt, frozen=True):
    pass


class RecoveryPrompt(Prompt, frozen=True):
    needs: int
    spare: int = 0  # extra dice, for one that was launched while still under its threshold


class UpBPrompt(Prompt, frozen=True):
    needs: int
    has: int


class RulingPrompt(Prompt, frozen=True):
    action: Custom

    @property
    def answerer(self) -> None:
        return None


class StylePrompt(Prompt, frozen=True):
    """A described move, which waits for the GM to give it Style."""

    action: Describable

    @property
    def words(self) -> str:
        return self.action.words

    @property
    def answerer(self) -> None:
        return None


class CalledTest(Prompt, frozen=True):
    """The only prompt that does not hold up the turn."""

    ability: Ability
    needs: int


AnyPrompt = (
    DefencePrompt
    | CounterPrompt
    | RecoveryPrompt
    | UpBPrompt
    | RulingPrompt
    | StylePrompt
    | CalledTest
)


class State(Struct):
    mode: Mode = Mode.HP
    shock: int = PLAIN_SHOCK
    options: Options = field(default_factory=Options)
    phase: Phase = Phase.LOBBY
    fighters: dict[int, Fighter] = {}
    serial: int = 0  # the last sequential id: of a Quester, a turn, a prompt, a hazard or a drop
    now: int = 0
    opening_best: int = 0
    turn: Turn | None = None
    agenda: tuple[AnyStep, ...] = ()
    later: tuple[Later, ...] = ()
    prompts: tuple[AnyPrompt, ...] = ()
    result: str = ""
    winner: str = ""
    was_called_off: bool = False
    spent_names: tuple[str, ...] = ()  # of removed enemies, so that no newcomer is taken for one
    stage: Stage = Stage()
    hazards: tuple[Armed, ...] = ()
    drops: tuple[Dropped, ...] = ()
    next_drop: int | None = None  # its tick
    waits_for_style: bool = False
    # The defaults for a Quester that joins, which also hold while the battle has no Quester.
    quester_lives: int = QUESTER_LIVES
    free_for_all: bool = False
    join_count: int = 0
    id_key: str = ""  # a secret, from which enemies' ids are derived. If empty, they use `serial`

    def __post_init__(self) -> None:
        # PostgreSQL does not keep the order of a JSON object's keys.
        self.fighters = {fighter.id: fighter for fighter in sort_by_joining(self.fighters.values())}

    @property
    def order(self) -> list[Fighter]:
        """Those with lives, the next to act first."""
        living = [fighter for fighter in self.fighters.values() if fighter.lives]
        return sorted(living, key=lambda fighter: (fighter.tick, fighter.place))

    @property
    def living_sides(self) -> set[str]:
        """A summon keeps no side in the battle."""
        return {f.side for f in self.fighters.values() if f.lives and f.owner is None}

    @property
    def is_sudden_death(self) -> bool:
        return 0 < self.options.sudden_death <= self.now

    @property
    def side_names(self) -> list[str]:
        """The usual two, and any others in use."""
        return list(dict.fromkeys([QUESTERS, ENEMIES, *(f.side for f in self.fighters.values())]))

    @property
    def shock_label(self) -> str:
        return f"×{self.shock / PLAIN_SHOCK:g}"

    @property
    def active(self) -> Fighter | None:
        return self.fighters.get(self.turn.fighter) if self.turn else None

    @property
    def attack(self) -> Declared | None:
        """The one that waits for its defenders."""
        return next((step for step in self.agenda if isinstance(step, Declared)), None)

    @property
    def attempt(self) -> Attempt | None:
        """The action that waits for a counter."""
        return next((step.attempt for step in self.agenda if isinstance(step, Complete)), None)

    @property
    def is_opening(self) -> bool:
        """Whether the first turn is still to come."""
        return self.phase in (Phase.LOBBY, Phase.INITIATIVE)

    @property
    def is_held_up(self) -> bool:
        return any(not isinstance(prompt, CalledTest) for prompt in self.prompts)

    @property
    def described(self) -> StylePrompt | None:
        """The move that waits for Style."""
        return next((p for p in self.prompts if isinstance(p, StylePrompt)), None)

    @property
    def lying(self) -> list[Dropped]:
        """The items that nobody has picked up, the oldest first."""
        return [dropped for dropped in self.drops if dropped.holder is None]

    def hazard(self, armed: Armed) -> Hazard:
        return self.stage.hazards[armed.place]

    def is_in_view(self, fighter: Fighter) -> bool:
        """Whether players and spectators may know of it."""
        return self.phase is not Phase.LOBBY and not fighter.is_hidden

    def holder_of(self, fighter: Fighter) -> Fighter | None:
        return next((f for f in self.fighters.values() if f.holding == fighter.id), None)

    def opponents_of(self, fighter: Fighter) -> list[Fighter]:
        """Those that it can attack now, in tick order."""
        return [f for f in self.order if f.side != fighter.side and f.can_be_targeted]

    def allies_of(self, fighter: Fighter) -> list[Fighter]:
        """Those that it can help now, in tick order."""
        own = (f for f in self.order if f.side == fighter.side and f.id != fighter.id)
        return [f for f in own if f.can_be_targeted]
