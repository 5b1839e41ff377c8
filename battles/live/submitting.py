"""Playing a command that a person has sent."""

from typing import Any

from battles.log import writer
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from ssq_site.core.author_and_key import AuthorAndKey

from .onlookers import Onlooker


def submit(
    onlooker: Onlooker, command: Any, sender: AuthorAndKey, dice: Dice, *, epoch: int | None = None
) -> None:
    """Play a person's command. `epoch` comes with one that answers a turn or a prompt."""
    with writer.locked(onlooker.battle, sender) as battle:
        if not battle:
            return
        now = Onlooker(battle, onlooker.member)
        if not now.may_act_for(now.game.actor(command)):
            raise Refusal("That is for the GM, or for that fighter’s own player.")
        if battle.is_paused and not now.is_gm:
            raise Refusal("The battle is paused.")
        if epoch not in (None, battle.epoch):
            raise Refusal("Someone has just undone a step, so nothing was done. Look again.")
        battle.timeouts = battle.computer_moves = 0
        writer.play(battle, now.state, command, sender, dice)
