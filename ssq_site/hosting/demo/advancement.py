"""Some EXP earned and spent, so that the demo's histories have something to tell."""

from fractions import Fraction

from characters.models import Quester
from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat, Wish, quote
from characters.rules.change import Change
from characters.services import advancement

from .party import Table, sender

TRAINING_EXP = 8
_WISHES: tuple[tuple[Wish, ...], ...] = (
    (Ability.WILL, Specialty(Ability.ENDURANCE, "Heavy Lifting")),  # leaves 5½ for a visitor
    (Ability.DEFENSE, Stat.HP, Ability.SEARCH),
    (Stat.BP, Specialty(Ability.THEFT, "Ticket Booths")),
    (Stat.HP, Stat.TOKEN),
)


def train(table: Table) -> None:
    award, reason = Change(exp=Fraction(TRAINING_EXP)), "A week of sparring on the road."
    for player, quester, wishes in zip(table.players, table.questers, _WISHES, strict=True):
        advancement.adjust(quester, award, sender(table.gm), reason=reason)
        for wish in wishes:
            sheet = Quester.objects.with_sheets().get(pk=quester.pk).sheet
            terms = quote(sheet, wish, table.campaign.options).terms
            advancement.buy(quester, wish, sender(player), terms=terms)
