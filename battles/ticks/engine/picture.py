"""What one viewer may see of a battle. It is built from allowed fields, never by deleting."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from battles.log.lines import Viewer
from characters.rules.dice import Pool
from characters.rules.health import Mode
from characters.rules.words import counted, signed

from .damage import danger_line, shields
from .fighters import Fighter
from .stages import Scene
from .state import PLAIN_SHOCK, Phase, State
from .turns import speed_of

ROUGH_STATES = ("Unhurt", "Scratched", "Hurt", "Badly hurt", "In danger")
MOST_STOCK_ICONS = 5


@dataclass(frozen=True)
class Numbers:
    hp: int
    max_hp: int
    damage: int
    threshold: int
    dv: Pool

    @property
    def until_danger(self) -> int:
        return max(0, self.threshold - self.damage)


@dataclass(frozen=True)
class Borne:
    """A condition, as a card shows it."""

    name: str
    icon: str
    length: str
    meaning: str


@dataclass(frozen=True)
class Card:
    id: int
    name: str
    colour: str
    portrait_url: str
    side: str
    lives: int
    tick: int
    heat: int  # 0 to 4, as it nears a knock-out
    is_enemy: bool
    is_active: bool
    is_awaited: bool
    is_away: bool
    is_hidden: bool
    marks: tuple[str, ...]
    numbers: Numbers | None  # of an enemy, only once it is scanned
    conditions: tuple[Borne, ...] = ()
    is_recoloured: bool = False  # for a second form with no portrait of its own
    figure: str = ""  # the code of its drawing
    is_boss: bool = False

    @property
    def rough_state(self) -> str:
        return ROUGH_STATES[self.heat]

    @property
    def stock_icons(self) -> range:
        return range(self.lives if self.lives <= MOST_STOCK_ICONS else 1)


@dataclass(frozen=True)
class Scenery:
    name: str = Scene.TRAINING_GROUND.label
    backdrop: str = Scene.TRAINING_GROUND.value
    backdrop_url: str = ""  # an upload, shown instead


@dataclass(frozen=True)
class Threat:
    """A hazard, as the track shows it."""

    id: int
    name: str
    tick: int
    warning: str  # empty until it has warned


@dataclass(frozen=True)
class Stop:
    tick: int
    cards: tuple[Card, ...]
    landing: Card | None  # the active fighter, if its turn ended now
    due: tuple[tuple[str, str], ...] = ()  # the name and colour of each move that lands here
    hazards: tuple[Threat, ...] = ()


@dataclass(frozen=True)
class Picture:
    mode: Mode
    shock: str
    phase: Phase
    result: str
    cards: dict[int, Card]
    track: list[Stop]
    headline: str
    stage: Scenery = Scenery()
    hazards: tuple[Threat, ...] = ()
    drops: tuple[str, ...] = ()  # the items lying on the stage

    @property
    def sides(self) -> list[tuple[str, list[Card]]]:
        names = dict.fromkeys(card.side for card in self.cards.values())
        return [(name, [c for c in self.cards.values() if c.side == name]) for name in names]


def awaited(state: State) -> list[int | None]:
    """The fighters whose choice the battle needs. None stands for the GM."""
    if state.phase is Phase.INITIATIVE:
        return [fighter.id for fighter in state.order if fighter.initiative is None]
    asked = [prompt.answerer for prompt in state.prompts]
    return asked if state.is_held_up or not state.turn else [*asked, state.turn.fighter]


def picture(state: State, viewer: Viewer) -> Picture:
    waits = awaited(state)
    cards = {
        fighter.id: _card(state, fighter, viewer, fighter.id in waits)
        for fighter in state.fighters.values()
        if viewer.is_gm or state.is_in_view(fighter)
    }
    shock = "" if state.shock == PLAIN_SHOCK else state.shock_label
    is_running = state.phase is Phase.RUNNING
    hazards = tuple(_threats(state)) if is_running else ()
    track = _track(state, cards, hazards) if is_running else []
    headline = _headline(state, [cards.get(id_) if id_ else None for id_ in waits])
    return Picture(
        state.mode,
        shock,
        state.phase,
        state.result,
        cards,
        track,
        headline,
        stage=_scenery(state, viewer),
        hazards=hazards,
        drops=tuple(dropped.design.name for dropped in state.lying),
    )


def _scenery(state: State, viewer: Viewer) -> Scenery:
    if state.phase is Phase.LOBBY and not viewer.is_gm:
        return Scenery()
    return Scenery(state.stage.name, state.stage.backdrop.value, state.stage.backdrop_url)


def _threats(state: State) -> Iterator[Threat]:
    for armed in state.hazards:
        if armed.tick is not None:
            hazard = state.hazard(armed)
            warning = hazard.warning if armed.has_warned else ""
            yield Threat(armed.id, hazard.name, armed.tick, warning)


def heat(state: State, fighter: Fighter) -> int:
    return min(-(-4 * fighter.damage // danger_line(state, fighter)), 4)


def _card(state: State, fighter: Fighter, viewer: Viewer, is_awaited: bool) -> Card:
    is_known = viewer.may_see(fighter.known_to)
    return Card(
        fighter.id,
        fighter.name,
        fighter.profile.colour,
        fighter.portrait_url,
        fighter.side,
        fighter.lives,
        fighter.tick,
        heat=heat(state, fighter),
        is_enemy=fighter.profile.is_enemy,
        is_active=state.active is fighter,
        is_awaited=is_awaited,
        is_away=fighter.is_away,
        is_hidden=fighter.is_hidden,
        marks=_marks(state, fighter),
        numbers=_numbers(fighter) if is_known else None,
        conditions=tuple(_conditions(state, fighter)),
        is_recoloured=bool(fighter.form and not fighter.profile.form_portrait_url),
        figure=fighter.profile.figure or fighter.figure,
        is_boss=fighter.profile.is_boss,
    )


def _numbers(fighter: Fighter) -> Numbers:
    return Numbers(fighter.hp, fighter.max_hp, fighter.damage, fighter.threshold, fighter.dv)


def _conditions(state: State, fighter: Fighter) -> Iterator[Borne]:
    left = {shield.source: shield.amount for shield in shields(state, fighter)}
    for timed in fighter.timed:
        if condition := timed.condition:
            lengths = [
                f"{left[timed.source]} left" if timed.source in left else "",
                counted(timed.turns, "turn") if timed.turns else "",
                f"to tick {timed.until}" if timed.until else "",
            ]
            length = ", ".join(filter(None, lengths))
            yield Borne(condition.name, condition.icon, length, condition.meaning)


def _marks(state: State, fighter: Fighter) -> tuple[str, ...]:
    """Each of these was announced in the log, so all may see it."""
    holder = state.holder_of(fighter)
    plain = (timed for timed in fighter.timed if not timed.condition)
    timed = {t.source: f" ({counted(t.turns, 'turn')})" if t.turns else "" for t in plain}
    owner = state.fighters.get(fighter.owner or 0)
    marks = [
        holder and f"Held by {holder.name}",
        fighter.charge and "Charged",
        fighter.charges and counted(fighter.charges, "charge"),
        fighter.form and f"As {fighter.form}",
        fighter.copied and f"Has copied {fighter.copied.name}",
        owner and not owner.is_hidden and f"Summoned by {owner.name}",
        *(f"Has {d.design.name}" for d in state.drops if d.holder == fighter.id),
        fighter.must_rest and "Inactive next turn",
        fighter.may_counter and "May counter",
        fighter.turn_style and f"Style +{fighter.turn_style}",
        fighter.defence_style and f"Style +{fighter.defence_style} to defend",
        fighter.extra_dice and f"Next roll {signed(fighter.extra_dice)}",
        fighter.entered and "Real dice entered",
        *(source + length for source, length in timed.items()),
    ]
    return tuple(mark for mark in marks if mark and isinstance(mark, str))


def _track(state: State, cards: dict[int, Card], hazards: tuple[Threat, ...]) -> list[Stop]:
    order = [cards[fighter.id] for fighter in state.order if fighter.id in cards]
    on_tick = {tick: tuple(group) for tick, group in groupby(order, key=lambda card: card.tick)}
    landing = {}
    turn = state.turn
    if turn and turn.combo.actions and (active := cards.get(turn.fighter)) and active.numbers:
        landing[active.tick + speed_of(turn, turn.combo.speed).total] = active
    due: dict[int, tuple[tuple[str, str], ...]] = {}
    for each in state.later:
        if card := cards.get(each.fighter):
            due[each.tick] = (*due.get(each.tick, ()), (each.name, card.colour))
    threats = {h.tick: tuple(other for other in hazards if other.tick == h.tick) for h in hazards}
    return [
        Stop(t, on_tick.get(t, ()), landing.get(t), due.get(t, ()), threats.get(t, ()))
        for t in sorted(on_tick.keys() | landing.keys() | due.keys() | threats.keys())
    ]


def _headline(state: State, waits: list[Card | None]) -> str:
    if state.phase is Phase.LOBBY:
        return "The GM is setting up"
    if state.phase is Phase.OVER:
        return state.result
    names = list(dict.fromkeys(card.name if card else "the GM" for card in waits))
    if state.phase is Phase.INITIATIVE or state.prompts:
        return f"Waiting for {', '.join(names)}"
    return f"{names[0]}’s turn" if waits and waits[0] else "The GM is acting"
