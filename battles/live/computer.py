"""Handing fighters to the computer, and taking them back."""

from collections.abc import Sequence

from battles.log import writer
from battles.log.lines import GM, GM_ONLY, SPECTATOR, THE_GM, Line, LineKind
from battles.log.models import Battle
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from ssq_site.core.author_and_key import AuthorAndKey

from .onlookers import Onlooker


def hand_over(
    onlooker: Onlooker,
    sender: AuthorAndKey,
    *,
    fighters: Sequence[int],
    is_computer: bool,
    may_spend: bool = False,
) -> None:
    with writer.locked(onlooker.battle, sender) as battle:
        if not battle:
            return
        now = Onlooker(battle, onlooker.member)
        names = [now.game.name_of(now.state, fighter, GM) for fighter in fighters]
        if not (fighters and all(names) and all(map(now.may_act_for, fighters))):
            raise Refusal("That is for the GM, or for that fighter’s own player.")
        chosen = set(fighters)
        before = battle.handed_over
        runs, spends = set(battle.computer_runs) - chosen, set(battle.computer_spends) - chosen
        battle.computer_runs = sorted(runs | chosen if is_computer else runs)
        battle.computer_spends = sorted(spends | chosen if is_computer and may_spend else spends)
        if before == battle.handed_over:
            return
        if not runs:
            battle.computer_is_stopped = False
        seen = list(filter(None, (now.game.name_of(now.state, f, SPECTATOR) for f in fighters)))
        what = "takes over" if is_computer else "hands back"
        text = f"The computer {what} {listed(seen or filter(None, names))}."
        line = Line(LineKind.GM, text, audience=None if seen else GM_ONLY)
        writer.move(battle, now.state, [line], sender, before)


def go_on(battle: Battle, sender: AuthorAndKey, *, by: str = THE_GM) -> None:
    """After an undo, which stops the computer so that it does not play straight over it."""
    with writer.locked(battle, sender) as current:
        if current and current.computer_is_stopped:
            current.computer_is_stopped = False
            writer.note(current, f"{by} lets the computer play on.", sender)
