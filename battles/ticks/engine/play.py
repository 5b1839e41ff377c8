"""One command in progress: a copy of the state that the rules may change, and its log."""

import hmac
from collections.abc import Iterable
from itertools import count

import msgspec

from battles.log.changes import working_copy
from battles.log.lines import GM_ONLY, Detail, Event, Line, LineKind
from characters.rules import limits
from characters.rules.attacks import Attack
from characters.rules.dice import Dice, Pool
from characters.rules.health import Mode
from characters.rules.refusal import Refusal

from .fighters import Fighter, Profile
from .state import AnyPrompt, Phase, Prompt, State, Stock, Turn
from .steps import AnyStep, Declared

ENEMY_IDS = range(10**6, 10**7)  # above any `State.serial`
STEP_LIMIT_NOTICE = (
    f"This step has reached the limit of {limits.STEP_BYTES // 10**6} MB in the log, "
    "so its remaining hits and effects do not happen."
)


class Play:
    def __init__(self, state: State, dice: Dice, stock: Stock, used_bytes: int = 0) -> None:
        self.state = working_copy(state)
        self.dice = dice
        self.stock = stock
        self.told: list[Event] = []
        self.upcoming: list[AnyStep] = []
        self.is_reacting = False  # a reaction never answers a reaction
        self.used_bytes = used_bytes  # of `limits.STEP_BYTES`

    @property
    def is_over_limit(self) -> bool:
        """If so, this command rolls no more attacks and fires no more effects."""
        return self.used_bytes > limits.STEP_BYTES

    def count_bytes(self, value: object) -> None:
        """Count `value`, which the log will store, towards `limits.STEP_BYTES`."""
        was_over_limit = self.is_over_limit
        self.used_bytes += len(msgspec.json.encode(value))
        if self.is_over_limit and not was_over_limit:
            self.say(LineKind.GM, STEP_LIMIT_NOTICE)

    def __getitem__(self, fighter_id: int) -> Fighter:
        if fighter_id not in self.state.fighters:
            raise Refusal("That fighter is no longer in the battle.")
        return self.state.fighters[fighter_id]

    def source(self, source_id: int) -> Fighter | None:
        """Whoever makes a move: a fighter, or a hazard's stand-in. None if it has gone."""
        if fighter := self.state.fighters.get(source_id):
            return fighter
        for armed in self.state.hazards:
            if armed.id == source_id:
                name = self.state.hazard(armed).name
                return Fighter(armed.id, name, Profile(name, 1), "", 1, is_hazard=True)
        return None

    @property
    def turn(self) -> Turn:
        assert self.state.turn
        return self.state.turn

    def target(self, fighter_id: int, actor: Fighter) -> Fighter:
        # One sentence for every cause, so that a guess cannot find a hidden fighter.
        target = self.state.fighters.get(fighter_id)
        if not target or not target.can_be_targeted or target is actor:
            raise Refusal("That fighter cannot be targeted now. Pick another.")
        return target

    def standing(self, fighter_ids: Iterable[int]) -> list[Fighter]:
        """Those of them that are still on the stage, in tick order."""
        wanted = set(fighter_ids)
        return [f for f in self.state.order if f.id in wanted and f.is_present]

    def next_id(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def create_fighter(self, profile: Profile, side: str, lives: int) -> Fighter:
        """Return an unnamed fighter with a new id. The caller adds it to the state."""
        state = self.state
        state.join_count += 1
        id_ = self._derive_enemy_id() if profile.is_enemy and state.id_key else self.next_id()
        return Fighter(id_, "", profile, side, lives, join_index=state.join_count)

    def _derive_enemy_id(self) -> int:
        """Pages show ids, and any enemy can be hidden, so none may leave a gap in a sequence."""
        state = self.state
        digest = hmac.digest(state.id_key.encode(), str(state.join_count).encode(), "sha256")
        start = ENEMY_IDS[int.from_bytes(digest) % len(ENEMY_IDS)]
        return next(id_ for id_ in count(start) if id_ not in state.fighters)

    def put(self, fighter: Fighter, tick: int) -> None:
        """Onto a tick, behind anyone already there."""
        last_place = max((each.place for each in self.state.fighters.values()), default=0)
        fighter.tick, fighter.place = tick, last_place + 1

    def then(self, *steps: AnyStep) -> None:
        """These follow the present step, ahead of anything that was already to come."""
        self.upcoming += steps

    def amend(self, attack: Declared) -> None:
        """Change the attack that waits for its defenders."""
        waiting = self.state.attack
        self.state.agenda = tuple(attack if s is waiting else s for s in self.state.agenda)

    def has(self, *fighter_ids: int) -> bool:
        """Whether they are still in the battle. The GM can remove one between two steps."""
        return all(fighter_id in self.state.fighters for fighter_id in fighter_ids)

    def ask(self, prompt: AnyPrompt) -> None:
        self.state.prompts += (prompt,)

    def close[P: Prompt](self, prompt_id: int, *kinds: type[P], fighter: int | None = None) -> P:
        """Take a prompt that is being answered off the list."""
        for prompt in self.state.prompts:
            is_theirs = fighter in (None, prompt.fighter)
            if prompt.id == prompt_id and is_theirs and isinstance(prompt, kinds):
                self.state.prompts = tuple(p for p in self.state.prompts if p is not prompt)
                return prompt
        raise Refusal("That has already been answered.")

    def say(
        self,
        kind: LineKind,
        text: str,
        about: Fighter | None = None,
        *others: Fighter,
        details: Iterable[Detail] = (),
        quote: str = "",
        subject: str = "",
        damage: int = 0,
        overkill: int = 0,
        is_secret: bool = False,
    ) -> None:
        """Add a line. One from the lobby, or that names a hidden fighter, is the GM's alone."""
        if self.state.phase is Phase.LOBBY or any(f.is_hidden for f in (about, *others) if f):
            is_secret = True
        about = None if about and about.is_hazard else about
        colour, fighter = (about.profile.colour, about.id) if about else ("slate", None)
        audience = GM_ONLY if is_secret else None
        target = others[0].id if others and not others[0].is_hazard else None
        self.told.append(
            Line(
                kind,
                text,
                colour,
                quote,
                tuple(details),
                audience,
                fighter,
                subject,
                target,
                damage,
                overkill,
            )
        )
        self.count_bytes(self.told[-1])

    def wound(self, fighter: Fighter, amount: int) -> int:
        """Deal damage, and give the overkill."""
        overkill = max(0, amount - fighter.hp) if self.state.mode is Mode.HP else 0
        fighter.damage += amount
        return overkill

    def roll(self, fighter: Fighter, pool: Pool) -> tuple[int, Detail]:
        """The successes, and the roll for the log. It uses up what was meant for one roll."""
        roll = pool.roll(self.dice, fighter.entered)
        entered = min(len(fighter.entered), len(roll.faces))
        fighter.extra_dice, fighter.entered = 0, ()
        real = "real dice" if entered == len(roll.faces) else f"the first {entered} dice real"
        who = f"{fighter.name}, with {real}" if entered else fighter.name
        return roll.successes, Detail(who, roll, fighter.id, fighter.known_to)


def aside(text: str, *about: Fighter) -> Detail:
    """Figures that only those who know all these fighters' numbers may read."""
    audiences = [set(f.known_to) for f in about if f.known_to is not None]
    return Detail(text, audience=tuple(sorted(set.intersection(*audiences))) if audiences else None)


def remarks(fighter: Fighter, attack: Attack | None) -> list[Detail]:
    """What the log adds when an attack is used: its Other line, which the GM rules by hand."""
    if not attack:
        return []
    found = [aside(attack.other, fighter)] if attack.other else []
    if standing := fighter.profile.caveat(attack):
        found.append(Detail(f"Its numbers are not approved. {standing.label}."))
    return found
