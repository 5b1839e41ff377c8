"""The demo party's first trip to the shop."""

from characters.rules.gear import Kind
from characters.services import equipment
from shop.services import buying, weaponsmith
from shop.shelves import shelf_of

from .party import Table, sender

_PRIZE_MONEY = 50
_PURCHASES = (
    ("Wall Jumper", "Power Jumper", "Beam Sword", "Bob-omb", "Green Shell"),
    ("Peach Hover", "Ray Gun", "Fire Flower"),
    ("Wall Jumper", "Shell Defense", "Fan", "Banana Peel"),
    ("Magic Wand", "Super Mushroom"),
)


def go_shopping(table: Table) -> None:
    campaign = table.campaign
    reason = "Won at the coconut shy"
    buying.hand_out(campaign, table.questers, sender(table.gm), coins=_PRIZE_MONEY, reason=reason)
    for player, quester, names in zip(table.players, table.questers, _PURCHASES, strict=True):
        for name in names:
            shelf = shelf_of(campaign.gear.get(origin=name))
            assert shelf.price
            buying.buy(quester, shelf.gear, sender(player), each=shelf.price.amount)
            if shelf.design.kind is not Kind.ITEM:
                equipment.equip(quester, shelf.gear)
    wish = "Could it fire two bolts at once? I do not mind if it kicks."
    ray_gun = campaign.gear.get(origin="Ray Gun")
    weaponsmith.ask(table.questers[1], ray_gun, wish, sender(table.players[1]))
