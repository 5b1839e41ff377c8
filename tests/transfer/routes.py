from uuid import uuid4

from ssq_site.campaigns.models import Seat
from ssq_site.transfer.seats import stand_in
from tests.routes import ANYONE, GM, SIGNED_IN, Route, campaign


def seat(cast):
    member = cast.campaign.members.create(user=stand_in("Absent", is_member=True))
    return [Seat.objects.create(member=member).token]


def an_import(cast):
    return [cast.gm.user.imports.create(key=uuid4()).pk]


ROUTES = [
    Route("transfer:move", GM, campaign),
    Route("transfer:export", GM, campaign),
    Route("transfer:import", SIGNED_IN),
    Route("transfer:import", SIGNED_IN, post={}),
    Route("transfer:progress", GM, an_import, denied=404),
    Route("transfer:claim", ANYONE, seat),
    Route("transfer:claim", ANYONE, seat, {}),
    Route("transfer:replace_seat_link", GM, lambda cast: campaign(cast) + seat(cast), {}),
]
