"""A private fight against a sparring partner, which changes nothing outside itself."""

from uuid import uuid5

from django.db import transaction
from msgspec.structs import replace

from battles.log import writer
from battles.log.models import Battle
from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus
from characters.rules.delivery import Delivery
from characters.rules.dice import Dice
from characters.rules.health import Mode
from characters.rules.moves import Move, name_clash
from characters.rules.refusal import Refusal
from characters.services import ledger, portraits
from ssq_site.core.author_and_key import AuthorAndKey

from .engine import commands
from .engine.enemies import SPARRING_PARTNER
from .engine.fighters import ENEMIES, QUESTERS, Profile
from .engine.lineups import lobby
from .engine.state import State
from .game import TickGame
from .questers import profile_of


@transaction.atomic
def start(quester: Quester, sender: AuthorAndKey, dice: Dice, *, mode: Mode = Mode.HP) -> Battle:
    """It takes the place of the Quester's last practice, so that they never pile up."""
    quester = _locked(quester)
    pair = (_with_every_move(quester), SPARRING_PARTNER)
    return _open(quester, pair, sender, dice, mode=mode, is_trial=False)


@transaction.atomic
def try_move(quester: Quester, slot: int, move: Move, sender: AuthorAndKey, dice: Dice) -> Battle:
    """The GM's own practice, with a move that is not saved. The player's is left alone."""
    quester = _locked(quester)
    pair = (with_move(quester, slot, move), _partner_for(move))
    return _open(quester, pair, sender, dice, mode=Mode.HP, is_trial=True)


def with_move(quester: Quester, slot: int, move: Move) -> Profile:
    """With a move that is not saved as its first, in place of the one in that slot."""
    _require_built(quester)
    profile, move = _with_every_move(quester), move.in_slot(slot)
    others = [each for each in profile.moves if each.attack.identity != move.attack.identity]
    if clash := name_clash(move.name, (each.name for each in others)):
        raise Refusal(clash)
    # With no Quester behind it, the fighter is the GM's to play.
    return replace(profile, moves=(move, *others), unapproved={}, quester_id=None)


def _partner_for(move: Move) -> Profile:
    """A move that is a defense needs an attack that it can answer."""
    if not (tag := move.attack.delivery.answers):
        return SPARRING_PARTNER
    shot = Attack("Beanbag", Ability.MELEE, 10, Bonus(), 4, 3, delivery=Delivery(tags=(tag,)))
    return replace(SPARRING_PARTNER, moves=(Move(shot),))


def _locked(quester: Quester) -> Quester:
    quester = ledger.lock(quester)
    _require_built(quester)
    return quester


def _require_built(quester: Quester) -> None:
    if not quester.is_built:
        raise Refusal("Finish building this Quester first.")


def _open(
    quester: Quester,
    pair: tuple[Profile, Profile],
    sender: AuthorAndKey,
    dice: Dice,
    *,
    mode: Mode,
    is_trial: bool,
) -> Battle:
    practices = Battle.objects.select_for_update().filter(practice_of=quester, is_trial=is_trial)
    if last := practices.first():
        if last.key == sender.key:
            return last
        last.delete()
        portraits.delete_unused(quester.campaign_id)
    entrants = [
        commands.Entrant(profile, side, lives=1)
        for profile, side in zip(pair, (QUESTERS, ENEMIES), strict=True)
    ]
    state = lobby(entrants, dice, State(mode=mode, options=quester.campaign.options))
    _, partner = state.fighters.values()
    partner.scanned_by = (QUESTERS,)  # its DV is part of the lesson
    battle, _ = writer.open_log(
        quester.campaign,
        "Trial" if is_trial else "Practice",
        TickGame.key,
        state,
        sender,
        practice_of=quester,
        is_trial=is_trial,
        computer_runs=[partner.id],
    )
    opening = (commands.CallInitiative(), commands.RollForAll())
    writer.play(
        battle, state, opening, AuthorAndKey(sender.author, uuid5(sender.key, "opening")), dice
    )
    return battle


def _with_every_move(quester: Quester) -> Profile:
    """One that the GM has not approved plays as it was asked for, and is marked."""
    moves, unapproved = [], {}
    for number, slot in enumerate(quester.sheet.slots, start=1):
        if slot.idea.is_blank:
            continue
        move = (slot.numbers or slot.idea.laid_over(None, quester.campaign.options)).in_slot(number)
        moves.append(move)
        if not slot.in_play:
            unapproved[move.attack.identity] = slot.standing
    return replace(profile_of(quester), moves=tuple(moves), unapproved=unapproved)
