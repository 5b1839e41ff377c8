"""Which mission a battle belongs to."""

from django.db import transaction

from battles.log.models import Battle
from battles.missions.models import Mission
from battles.rooms.services import fights
from characters.rules.refusal import Refusal


@transaction.atomic
def set_attached(battle: Battle, mission: Mission, *, is_attached: bool) -> None:
    row = Battle.objects.filter(pk=battle.pk)
    if is_attached:
        row.filter(mission=None).update(mission=mission)
    else:
        row.filter(mission=mission).update(mission=None)
    if mission.has_paid_out():
        raise Refusal(f"{mission} is closed, so its battles stay as they are.")
    fights.follow(row.get())
