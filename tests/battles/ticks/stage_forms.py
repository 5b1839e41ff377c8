"""Form data and requests for the stage editor."""

from tests.battles.ticks.editors import ATTACK

STAGE = {"name": "Dock", "backdrop": "storm-deck", "drops_every": 8, "version": 0}


HAZARD = ATTACK | {"warning": "Creak.", "first": 3, "every": 5, "notice": 1, "dice": 4}
HAZARD |= {"aim": "random_foe", "version": 1}


def made(cast, **more):
    cast.gm.post("ticks:new_stage", cast.campaign.pk, **STAGE | more)
    return cast.campaign.own_stages.last()
