"""Effects that go off: when something is used or hits, or in reaction to what befalls a fighter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules import limits
from characters.rules.attacks import Attack
from characters.rules.effects import Condition, Effect, Instant, Occasion, Sourced, When, Whom
from characters.rules.effects.instant import DirectDamage, RollDie
from characters.rules.health import Mode
from characters.rules.moves import Move
from characters.rules.words import folded

from . import knockouts, summons
from .fighters import Fighter, Timed
from .play import Play, aside

MOST_LIVES_GAINED = 9  # in one battle, so that it ends
_NO_OCCASION = Occasion()


@dataclass
class Firing:
    """Some effects of one user going off, and what they leave for its caller."""

    play: Play
    user: Fighter
    occasion: Occasion = _NO_OCCASION
    is_stopped: bool = False  # the hit that was about to land
    has_fallen: bool = False  # its user's last words still count
    giver: Fighter | None = None  # of the condition that these effects are part of
    cover: Fighter | None = None  # who takes the hit instead

    def fire(self, effects: Iterable[Sourced], targets: Sequence[Fighter]) -> Firing:
        # As they stood before the first effect, so that one does not undo another's proviso.
        plights = {f.id: f.plight for f in (self.user, *targets)}
        lasting: dict[tuple[str, int], list[Effect]] = {}
        for source, stated in effects:
            for fighter in targets if stated.whom is Whom.TARGET else [self.user]:
                if self.play.is_over_limit:
                    break
                other = fighter if stated.whom is Whom.TARGET else next(iter(targets), None)
                occasion = self.occasion._replace(
                    bearer=plights[self.user.id], other=plights[other.id] if other else None
                )
                is_here = fighter.is_present or (self.has_fallen and fighter is self.user)
                if not is_here or not (effect := stated.on(occasion)):
                    continue
                if fighter.is_hazard and not isinstance(effect.kind, RollDie):
                    continue
                if isinstance(effect.kind, Instant):
                    _Affected(self, source, fighter).undergo(effect, effect.kind)
                else:
                    lasting.setdefault((source, fighter.id), []).append(effect)
        for (source, fighter_id), gained in lasting.items():
            if self.play.is_over_limit:
                break
            fighter, details = self.play[fighter_id], [aside(" ".join(map(str, gained)), self.user)]
            last(self.play, fighter, [Timed(source, effect.turns, effect) for effect in gained])
            text = f"{source} takes effect on {fighter.name}."
            self.play.say(LineKind.NOTE, text, fighter, details=details)
        return self


def trigger(
    play: Play,
    when: When,
    source: str,
    effects: Iterable[Effect],
    user: Fighter,
    targets: Sequence[Fighter],
    occasion: Occasion = _NO_OCCASION,
) -> int:
    """Gives the face of the move's own die, if it has rolled one."""
    if not (due := [(source, effect) for effect in effects if effect.when is when]):
        return occasion.face
    return Firing(play, user, occasion).fire(due, targets).occasion.face


def react(
    play: Play,
    effects: Sequence[Sourced],
    bearer: Fighter,
    others: Sequence[Fighter] = (),
    occasion: Occasion = _NO_OCCASION,
    *,
    has_fallen: bool = False,
    giver: Fighter | None = None,
) -> Firing:
    firing = Firing(play, bearer, occasion, has_fallen=has_fallen, giver=giver)
    if effects and not play.is_reacting:
        play.is_reacting = True
        firing.fire(effects, others)
        play.is_reacting = False
    return firing


def run_condition(play: Play, fighter: Fighter, timed: Timed, when: When) -> None:
    """Nobody else causes its bearer's turn, or its end, so its target is then whoever gave it."""
    if effects := timed.effects(when):
        giver = _giver_of(play, timed)
        react(play, effects, fighter, [giver] if giver else [], giver=giver)


def _giver_of(play: Play, timed: Timed) -> Fighter | None:
    return next((f for f in play.standing([timed.giver or 0]) if not f.is_hidden), None)


def last(play: Play, fighter: Fighter, gained: Sequence[Timed]) -> None:
    """The same source renews, and never stacks."""
    is_new = play.state.active is fighter
    renewed = [(folded(timed.source), timed.effect) for timed in gained]
    kept = [timed for timed in fighter.timed if (folded(timed.source), timed.effect) not in renewed]
    fighter.timed = (*kept, *(replace(timed, is_new=is_new) for timed in gained))
    sources = {timed.source for timed in gained}
    fighter.soaked = tuple(part for part in fighter.soaked if part.source not in sources)
    play.count_bytes(gained)


def give(
    play: Play,
    fighter: Fighter,
    condition: Condition,
    turns: int,
    ticks: int = 0,
    giver: int | None = None,
) -> None:
    until = play.state.now + ticks if ticks else 0
    timed = Timed(condition.name, turns, condition=condition, until=until, giver=giver)
    last(play, fighter, [timed])


def end(play: Play, fighter: Fighter, ended: Sequence[Timed], how: str = "wears off") -> None:
    fighter.timed = tuple(timed for timed in fighter.timed if timed not in ended)
    for source in dict.fromkeys(timed.source for timed in ended):
        fighter.soaked = tuple(part for part in fighter.soaked if part.source != source)
        if not any(t.source == source and t.effects(When.ENDS) for t in ended):
            play.say(LineKind.NOTE, f"{source} {how} {fighter.name}.", fighter)
    for timed in ended:
        if timed.effects(When.ENDS):
            play.say(LineKind.NOTE, f"{fighter.name} is no longer {timed.source}!", fighter)
            run_condition(play, fighter, timed, When.ENDS)


def count_down(play: Play, fighter: Fighter) -> None:
    """At the end of the fighter's own turn."""
    ended = [timed for timed in fighter.timed if timed.turns == 1 and not timed.is_new]
    fighter.timed = tuple(
        replace(timed, turns=timed.turns if timed.is_new else max(0, timed.turns - 1), is_new=False)
        for timed in fighter.timed
        if timed not in ended
    )
    if ended:
        end(play, fighter, ended)
        # What their ending gave comes after this turn, so the next one counts.
        fighter.timed = tuple(replace(timed, is_new=False) for timed in fighter.timed)


@dataclass
class _Affected:
    """Does what an instant effect asks, and keeps what the log needs to know of it."""

    firing: Firing
    source: str
    fighter: Fighter
    dealt: int = 0
    overkill: int = 0
    shows_health: bool = False

    def undergo(self, effect: Effect, kind: Instant) -> None:
        play, fighter, source = self.play, self.fighter, self.source
        if kind.slows and fighter.was_slowed:
            why = "it has not had a turn since it was last slowed"
            text = f"{source} does not slow {fighter.name} now: {why}."
            play.say(LineKind.NOTE, text, fighter, fighter)
            return
        if kind.slows:
            fighter.was_slowed = True
        if what := kind.happen(effect, self):
            play.say(
                LineKind.NOTE,
                f"{source} {what}.",
                self._dealer if self.dealt else fighter,
                fighter,
                details=[knockouts.health_aside(play, fighter)] if self.shows_health else [],
                damage=self.dealt,
                overkill=self.overkill,
            )

    @property
    def _giver(self) -> Fighter | None:
        borne = (timed for timed in self.firing.user.timed if timed.source == self.source)
        return self.firing.giver or next((_giver_of(self.play, timed) for timed in borne), None)

    @property
    def _dealer(self) -> Fighter:
        """A condition's damage counts for whoever gave it."""
        return self._giver or self.firing.user

    @property
    def play(self) -> Play:
        return self.firing.play

    @property
    def name(self) -> str:
        return self.fighter.name

    def hurt(self, amount: int) -> None:
        self.dealt += amount
        self.overkill += self.play.wound(self.fighter, amount)
        self.shows_health = True

    def hurt_allies(self, amount: int) -> None:
        kind = DirectDamage()
        for ally in self.play.state.allies_of(self.fighter):
            _Affected(self.firing, self.source, ally).undergo(Effect(kind.key, amount), kind)

    def heal(self, amount: int) -> int:
        healed = 0 if self.play.state.is_sudden_death else min(amount, self.fighter.damage)
        self.fighter.damage -= healed
        self.shows_health = True
        return healed

    def give_lives(self, lives: int) -> int:
        fighter = self.fighter
        if self.play.state.is_sudden_death or fighter.owner is not None:
            return 0
        given = min(lives, limits.LIVES - fighter.lives, MOST_LIVES_GAINED - fighter.lives_gained)
        fighter.lives += given
        fighter.lives_gained += given
        return given

    def delay(self, ticks: int) -> None:
        self.play.put(self.fighter, self.fighter.tick + ticks)

    def make_inactive(self) -> None:
        self.fighter.must_rest = True

    def give(self, condition: Condition, turns: int, ticks: int) -> None:
        turns = turns or (0 if ticks else condition.turns)
        give(self.play, self.fighter, condition, turns, ticks, self.firing.user.id)

    def end(self, condition: str) -> bool:
        ended = [timed for timed in self.fighter.timed if folded(timed.source) == folded(condition)]
        end(self.play, self.fighter, ended)
        return bool(ended)

    def cure(self) -> list[str]:
        """A bomb is taken off, and not set off."""
        ills = [timed for timed in self.fighter.timed if timed.harm]
        self.fighter.timed = tuple(timed for timed in self.fighter.timed if timed not in ills)
        names = (t.source if t.condition else f"under {t.source}" for t in ills)
        return list(dict.fromkeys(names))

    def change_dv(self, dice: int) -> None:
        self.fighter.change_dv(f"from {self.source}", dice)

    def launch(self) -> bool:
        if self.play.state.mode is Mode.HP or not self.fighter.is_present:
            return False
        knockouts.launch(self.play, self.fighter)
        return True

    def store_charge(self, most: int) -> int:
        if self.fighter.charges < most:
            self.fighter.charges += 1
        return self.fighter.charges

    def spend_charges(self) -> int:
        spent, self.fighter.charges = self.fighter.charges, 0
        return spent

    def roll_die(self, sides: int) -> int:
        face = self.play.dice.randint(1, sides)
        self.firing.occasion = self.firing.occasion._replace(face=face)
        return face

    def stop_hit(self) -> None:
        self.firing.is_stopped = True

    def pass_hit(self) -> str:
        giver = self._giver
        if not giver or giver is self.fighter or giver.side != self.fighter.side:
            return ""
        self.firing.cover = giver
        return giver.name

    def be_held(self) -> bool:
        user, fighter, state = self.firing.user, self.fighter, self.play.state
        is_taken = user.holding is not None or state.holder_of(fighter) or state.holder_of(user)
        if is_taken or fighter is user or not (user.can_be_targeted and fighter.can_be_targeted):
            return False
        knockouts.release(self.play, fighter)
        user.holding, user.hold_is_new = fighter.id, state.active is user
        return True

    def change_form(self, name: str) -> bool:
        self.fighter.form = "" if self.fighter.form else name
        return bool(self.fighter.form)

    def lend_move(self) -> str:
        """One that its owner could use, and that needs no other part of its owner."""
        profile, user = self.fighter.profile, self.firing.user
        choices = [m for m in profile.moves if _travels(m) and not profile.caveat(m.attack)]
        if not choices or user is self.fighter or not user.is_present:
            return ""
        user.copied = choices[self.play.dice.randint(1, len(choices)) - 1].without_identity()
        return user.copied.name

    def summon(self, name: str, hp: int, attack: Attack) -> bool:
        return summons.bring(self.play, self.fighter, name, hp, attack)


def _travels(move: Move) -> bool:
    return not any(effect.when is When.IN_FORM for effect in move.effects)
