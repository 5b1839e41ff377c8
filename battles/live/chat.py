"""The typed box: talk, or for fast typists, whatever the buttons do."""

from copy import copy

from django.db import transaction

from battles.log import history, undoing
from battles.log.games import game_of
from battles.rooms import typed
from battles.rooms.services import hearing
from battles.rooms.typed import Command, Hint
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from ssq_site.core.author_and_key import AuthorAndKey

from . import speaking
from .onlookers import Onlooker
from .pages import page_of
from .submitting import submit

GM_HELP = "/undo takes back the last step; /redo makes it again."


@transaction.atomic
def type_in(
    onlooker: Onlooker,
    text: str,
    sender: AuthorAndKey,
    dice: Dice,
    *,
    state_version: int | None,
    speaker: str = "",
) -> Hint | None:
    assert onlooker.member
    if history.has_answered(onlooker.battle, sender):
        return None
    heard = hearing.hear(onlooker.member, text)
    if isinstance(heard, Hint):
        return heard
    if isinstance(heard, Command):
        if heard.word == "help":
            return _help(onlooker)
        if _obey(onlooker, heard, sender, dice, state_version):
            return None
        heard = hearing.Said(typed.talk(text))
    speaking.say(onlooker, heard, speaker, sender, dice)
    return None


def _help(onlooker: Onlooker) -> Hint:
    for_the_gm = [typed.GM_HELP, GM_HELP] if onlooker.is_gm else []
    return Hint("\n".join([page_of(onlooker.battle).typed_help, typed.HELP, *for_the_gm]))


def _obey(
    onlooker: Onlooker, line: Command, sender: AuthorAndKey, dice: Dice, state_version: int | None
) -> bool:
    """False if, in this game, it was only talk."""
    battle = onlooker.battle
    if line.word == "undo" and onlooker.is_host:
        if not (state_version and undoing.has_only_computer_moved(battle, since=state_version)):
            _require_no_change(onlooker, state_version)
        move = history.last_move(battle)
        number = move.number if move else 0
        undoing.undo(battle, sender, number=number, epoch=battle.epoch, by=onlooker.title)
    elif line.word == "redo" and onlooker.is_host:
        _require_no_change(onlooker, state_version)
        undos = history.open_undos(battle)
        undoing.redo(battle, sender, number=undos[0].number if undos else 0, by=onlooker.title)
    elif (command := page_of(battle).read_typed(onlooker, line)) is not None:
        _require_same_question(onlooker, line, command, state_version)
        submit(onlooker, command, sender, dice, epoch=battle.epoch)
    else:
        return False
    return True


def _require_no_change(onlooker: Onlooker, state_version: int | None) -> None:
    if state_version not in (None, onlooker.battle.state_version):
        raise Refusal(_STALE)


def _require_same_question(
    onlooker: Onlooker, line: Command, command: object, state_version: int | None
) -> None:
    """A late `E4` must not end the next turn: it has to mean now what it meant when typed."""
    battle = onlooker.battle
    if state_version is None or not 0 < state_version < battle.state_version:
        return
    then = copy(battle)
    then.state_data = game_of(battle).state_format.pack(history.state_at(battle, state_version))
    was_undone = battle.entries.filter(number__gt=state_version, undoes__isnull=False).exists()
    if was_undone or page_of(battle).read_typed(Onlooker(then, onlooker.member), line) != command:
        raise Refusal(_STALE)


_STALE = "The battle moved on while you were typing, so nothing was done. Look again."
