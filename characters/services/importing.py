"""Bringing a sheet into a campaign. Each way in is one transaction, so a failure leaves nothing."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from characters import formats
from characters.models import COLOURS, Gear, LedgerRow, Quester
from characters.models.gear import new_lineage
from characters.rules import redrafting
from characters.rules.catalogue import MUSHROOM
from characters.rules.change import Change
from characters.rules.dossier import Belonging, Dossier
from characters.rules.drafts import Draft
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from characters.sheet_files import files
from characters.sheet_files.reading import ParsedSheet
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.core import figures
from ssq_site.core.author_and_key import AuthorAndKey

from . import drafts, ledger, moves, portraits
from .gear import CampaignShelves
from .ledger import Cause


def read(campaign: Campaign, text: str) -> ParsedSheet:
    """Read a sheet against what a player can see, so that it gives no hidden gear away."""
    seen = Q(hidden=False, retired=False) | Q(origin=MUSHROOM.name)
    reading = files.read(text, CampaignShelves(campaign.gear.filter(seen)))
    reading = replace(reading, dossier=reading.dossier.unapproved())

    def encoded(picture: bytes | None, what: str) -> bytes | None:
        try:
            return portraits.encode(BytesIO(picture), len(picture)) if picture else None
        except Refusal as refusal:
            reading.warnings.append(f"{what} is left out. {refusal}")
            return None

    figure = reading.dossier.figure
    if figure and not figures.is_code(figure):
        reading.warnings.append("The figure is left out, as this site does not have its parts.")
        figure = ""
    dossier = replace(
        reading.dossier,
        figure=figure,
        portrait=encoded(reading.dossier.portrait, "The portrait"),
        form_portrait=encoded(reading.dossier.form_portrait, "The second form’s portrait"),
    )
    return replace(reading, dossier=dossier)


@transaction.atomic
def create(member: Member, reading: ParsedSheet, sender: AuthorAndKey) -> Quester:
    """A legal new Quester, at once."""
    if made := _already_made(member, sender.key):
        return made
    if problems := reading.verdict.problems:
        raise Refusal(" ".join(problems))
    return admit(member, reading.dossier, sender, is_veteran=False)


@transaction.atomic
def start_draft(member: Member, dossier: Dossier, key: UUID) -> Quester:
    """Only the starting choices, to be finished in the builder."""
    if made := _already_made(member, key):
        return made
    ideas = redrafting.ideas(dossier, member.campaign.options)
    draft = Draft(redrafting.starting_build(dossier), ideas).tied()
    return _start(member, dossier, key, draft_data=formats.DRAFT.pack(draft))


def admit(member: Member, dossier: Dossier, sender: AuthorAndKey, *, is_veteran: bool) -> Quester:
    """Make the Quester and open its books. The caller holds the campaign's lock."""
    dossier = dossier.up_to_date()
    quester = _start(
        member, dossier, sender.key, draft_data=None, build_data=formats.BUILD.pack(dossier.build)
    )
    quester = ledger.lock(quester)
    # A new Quester buys its badges here; a veteran paid for them elsewhere.
    tokens = dossier.tokens + (0 if is_veteran else dossier.badge_tokens)
    ledger.write(
        quester,
        Cause.OPENING,
        "Joined the party as a veteran." if is_veteran else "Joined the party.",
        sender,
        coins=dossier.coins,
        exp=dossier.exact_exp,
        tokens=tokens,
    )
    if dossier.growth != Growth():
        text = f"Before joining: {Change(growth=dossier.growth)}"
        ledger.write(quester, Cause.OPENING, text, sender, growth=dossier.growth)
    _add_gear(quester, dossier.gear, sender, is_veteran=is_veteran)
    moves.propose_first(quester, dossier.moves, AuthorAndKey(member.user.name, sender.key))
    ledger.tie_specialties(ledger.lock(quester), sender)
    campaigns.announce(member.campaign, f"{quester} joined the party.", quester.get_absolute_url())
    return quester


def _already_made(member: Member, key: UUID) -> Quester | None:
    campaigns.lock(member.campaign)
    return member.campaign.questers.filter(key=key, owner=member.user).first()


def _start(member: Member, dossier: Dossier, key: UUID, **choices: object) -> Quester:
    quester = drafts.start(member, key)
    colour = dossier.colour if dossier.colour in COLOURS else quester.colour
    identity = {
        "name": dossier.name,
        "bio": dossier.bio,
        "colour": colour,
        "figure": dossier.figure,
    }
    Quester.objects.filter(pk=quester.pk).update(**identity, **choices)
    for field in portraits.FIELDS:
        portraits.set_portrait(quester, getattr(dossier, field), field)
    quester.refresh_from_db()
    return quester


def _add_gear(
    quester: Quester, belongings: Sequence[Belonging], sender: AuthorAndKey, *, is_veteran: bool
) -> None:
    gear_by_design = _get_or_create_gear(quester.campaign, belongings)
    rows = []
    for belonging in belongings:
        design, gear = belonging.design, gear_by_design[belonging.design]
        row = LedgerRow(gear=gear, uses=belonging.uses)
        if design.kind is Kind.BADGE and not is_veteran:
            row.cause, row.text, row.tokens = Cause.PURCHASE, f"Bought {belonging}.", -design.tokens
        else:
            row.cause, row.text = Cause.OPENING, f"Started with {belonging}."
        rows.append(row)
        if belonging.equipped and design.kind is Kind.BADGE:
            quester.badges.add(gear)
        elif belonging.equipped:
            Quester.objects.filter(pk=quester.pk).update(weapon=gear)
    ledger.write_opening_rows(quester, rows, sender)


def _get_or_create_gear(campaign: Campaign, belongings: Sequence[Belonging]) -> dict[Design, Gear]:
    """Gear that `campaign` lacks is created hidden, so that it is not for sale."""
    namesakes = campaign.gear.spelt_like(*(each.design.name for each in belongings))
    existing = {gear.design: gear for gear in namesakes.order_by("-hidden", "-retired")}
    missing = {
        each.design: Gear(
            campaign=campaign,
            design_data=formats.DESIGN.pack(each.design),
            lineage=each.lineage or new_lineage(),
            hidden=True,
        )
        for each in belongings
        if each.design not in existing
    }
    Gear.objects.bulk_create(missing.values())
    return existing | missing
