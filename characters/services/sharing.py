"""A Quester as it leaves the site: in a file, on paper, or through a link."""

from characters.models import Holding, Quester
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Kind
from characters.rules.moves import Slot
from ssq_site.core.tokens import new_token


def dossier_of(quester: Quester, *, with_portrait: bool = False) -> Dossier:
    held = quester.holdings
    equipped = {*quester.badges.all(), quester.weapon}
    slots = list(quester.sheet.slots)
    while slots and slots[-1] == Slot():
        slots.pop()
    pictures = (quester.portrait, quester.form_portrait) if with_portrait else (None, None)
    portrait, form_portrait = (bytes(each.webp) if each else None for each in pictures)
    return Dossier(
        quester.name,
        quester.build,
        held.coins,
        float(held.exp),
        held.tokens,
        held.growth,
        tuple(slots),
        tuple(_belonging(h, equipped=h.gear in equipped) for h in held.gear.values()),
        quester.colour,
        quester.bio,
        portrait,
        form_portrait,
        quester.figure,
    ).up_to_date()


def _belonging(held: Holding, *, equipped: bool) -> Belonging:
    lineage = held.gear.lineage if held.design.kind is Kind.WEAPON else ""
    spent = -held.uses % held.design.uses
    return Belonging(held.design, held.pieces, spent, equipped, lineage=lineage)


def replace_link(quester: Quester, old: str) -> None:
    """Make a link, in place of the `old` one if any. Naming that makes a repeat harmless."""
    Quester.objects.filter(pk=quester.pk, share_token=old).update(share_token=new_token())


def revoke_link(quester: Quester) -> None:
    Quester.objects.filter(pk=quester.pk).update(share_token="")
