"""Bringing a Quester into play, and out of it."""

from collections.abc import Iterator
from dataclasses import replace

from django.db import transaction

from characters import formats
from characters.models import Quester
from characters.rules import creation, review
from characters.rules.catalogue import MUSHROOM
from characters.rules.creation import Build
from characters.rules.drafts import Draft
from characters.rules.moves import Slot
from characters.rules.refusal import Refusal
from characters.rules.review import Note
from characters.rules.specialties import followed
from characters.rules.words import listed
from ssq_site.campaigns.services import announce
from ssq_site.core.author_and_key import AuthorAndKey

from . import gear, ledger, moves
from .ledger import Cause


def problems(quester: Quester) -> list[Note]:
    """Everything that keeps the draft from being finished."""
    draft = quester.draft
    found = review.problems(quester.name, draft.build, draft.moves)
    return [*found, *_purchases_in_the_way(quester)] if quester.is_built else found


def advice(quester: Quester) -> list[Note]:
    draft = quester.draft
    if not quester.is_built:
        return review.advice(draft.build, draft.moves)
    ideas = [slot.idea for slot in quester.sheet.slots]
    return [note for note in review.advice(draft.build, ideas) if note.about != "moves"]


@transaction.atomic
def finish(quester: Quester, sender: AuthorAndKey) -> Quester:
    quester = ledger.lock(quester)
    if not quester.is_open:
        return quester
    if found := problems(quester):
        raise Refusal(" ".join(note.text for note in found))
    draft, old, is_rebuild = quester.draft.tied(), quester.build, quester.is_built
    build = _rebuilt(quester) if is_rebuild else draft.build
    quester.build_data, quester.draft_data = formats.BUILD.pack(build), None
    quester.save()
    if is_rebuild:
        tokens = draft.build.tokens - old.tokens
        ledger.write(quester, Cause.REBUILD, "Changed the starting build.", sender, tokens=tokens)
    else:
        _open_books(quester, draft, sender)
    return quester


def _rebuilt(quester: Quester) -> Build:
    """A reopened build, with its specialties pointing at the attacks that they name."""
    build = quester.draft.build
    return replace(build, specialties=followed(build.specialties, quester.sheet.own_attacks))


def _open_books(quester: Quester, draft: Draft, sender: AuthorAndKey) -> None:
    coins, tokens = creation.STARTING_COINS, draft.build.tokens
    ledger.write(quester, Cause.OPENING, "Joined the party.", sender, coins=coins, tokens=tokens)
    mushroom, count = gear.standard(quester.campaign, MUSHROOM), creation.STARTING_MUSHROOMS
    uses = count * mushroom.design.uses
    text = f"Started with {count} × {mushroom}."
    ledger.write(quester, Cause.OPENING, text, sender, gear=mushroom, uses=uses)
    moves.propose_first(quester, map(Slot, draft.moves), sender)
    announce(quester.campaign, f"{quester} joined the party.", quester.get_absolute_url())


def _purchases_in_the_way(quester: Quester) -> Iterator[Note]:
    """A rebuild may not pull the ground from under what was bought since."""
    old, new = quester.build, _rebuilt(quester)
    rows = quester.rows.standing()
    if (short := old.tokens - new.tokens - quester.holdings.tokens) > 0:
        paid = rows.filter(tokens__lt=0, gear__isnull=False)
        bought = [str(row.gear) for row in paid.select_related("gear")]
        spent = f"on {listed(bought)}" if bought else "elsewhere"
        yield Note("stats", f"You need {short} more in Wario Tokens: they were spent {spent}.")
    sheet = replace(quester.sheet, build=new)
    if sheet.bp_used > sheet.bp.total:
        worn = listed(badge.name for badge in sheet.badges)
        yield Note("stats", f"You need {sheet.bp_used} BP to go on wearing {worn}.")
    for row in quester.rows.of_growth().filter(cause=Cause.ADVANCE):
        growth = row.growth
        abilities = {*growth.levels, *(specialty.ability for specialty in growth.specialties)}
        if (
            any(old.level(ability) != new.level(ability) for ability in growth.levels)
            or abilities & (set(old.favored) ^ set(new.favored))
            or any(s.is_like(built) for s in growth.specialties for built in new.specialties)
        ):
            yield Note("abilities", f"Take this back first, as it rests on the old build: {row}")


@transaction.atomic
def reopen(quester: Quester) -> None:
    """The old build stays in play until the new one is finished."""
    quester = ledger.lock(quester)
    if not quester.is_open:
        quester.draft_data = formats.DRAFT.pack(Draft(quester.sheet.up_to_date().build))
        quester.save(update_fields=["draft_data"])


@transaction.atomic
def set_retired(quester: Quester, *, retired: bool) -> None:
    quester = ledger.lock(quester)
    if not quester.is_built:
        raise Refusal("A draft cannot be retired. Finish it, or delete it.")
    if quester.retired != retired:
        quester.retired = retired
        quester.save(update_fields=["retired"])
        news = "retired" if retired else "is back"
        announce(quester.campaign, f"{quester} {news}.", quester.get_absolute_url())
