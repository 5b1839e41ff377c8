"""What the shop's pages show beside each piece of gear."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from characters.models import Holding, Quester
from characters.rules.catalogue import ITEMS, Ware, house_figures
from characters.rules.dice import Pool
from characters.rules.gear import Kind
from characters.rules.shopping import bp_shortfall, face_chance, obstacle

from .forms.counter import BuyForm
from .services.buying import purse_of
from .shelves import Shelf


@dataclass(frozen=True)
class Possession:
    """Something that a Quester owns."""

    quester: Quester
    holding: Holding

    @property
    def is_equipped(self) -> bool:
        gear = self.holding.gear
        return gear.pk == self.quester.weapon_id or gear in self.quester.badges.all()

    @property
    def misfit(self) -> str | None:
        return None if self.is_equipped else bp_shortfall(self.quester.sheet, self.holding.design)

    @property
    def pool(self) -> Pool | None:
        """The dice that its attack rolls."""
        return self.quester.sheet.gear_pool(self.holding.as_owned)

    @property
    def house_figures(self) -> list[str]:
        return house_figures(self.holding.gear.origin, Ware(self.holding.design))


def possessions(quester: Quester) -> list[tuple[Kind, list[Possession]]]:
    held = quester.holdings
    return [(kind, [Possession(quester, h) for h in held.of_kind(kind)]) for kind in Kind]


@dataclass(frozen=True)
class Offer:
    """A shelf as one customer sees it."""

    shelf: Shelf
    quester: Quester | None

    @cached_property
    def owned(self) -> Possession | None:
        holding = self.quester.holdings.gear.get(self.shelf.gear.pk) if self.quester else None
        return Possession(self.quester, holding) if self.quester and holding else None

    @cached_property
    def obstacle(self) -> str | None:
        purse = purse_of(self.quester) if self.quester else None
        return obstacle(self.shelf.ware, 1, purse, owned=bool(self.owned))

    @property
    def misfit(self) -> str | None:
        return bp_shortfall(self.quester.sheet, self.shelf.design) if self.quester else None

    @property
    def form(self) -> BuyForm:
        assert self.shelf.price
        initial = {"price": self.shelf.price.amount}
        form = BuyForm(initial=initial, auto_id=f"ware{self.shelf.gear.pk}-%s")
        if self.shelf.design.kind is not Kind.ITEM:
            del form.fields["count"]
        return form


def odds(table: dict[int, Shelf]) -> list[tuple[Shelf, Fraction]]:
    prizes = {shelf.gear: shelf for shelf in table.values()}
    return [(shelf, face_chance(shelf.ware, table)) for shelf in prizes.values()]


def has_house_table(table: dict[int, Shelf]) -> bool:
    starting = {face: ware.design.name for ware in ITEMS for face in ware.faces}
    return {face: shelf.gear.origin for face, shelf in table.items()} == starting
