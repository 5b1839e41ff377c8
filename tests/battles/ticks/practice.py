"""A practice fight, driven through its routes."""

from battles.log.models import Battle
from tests.battles.ticks.table import Table
from tests.cast import text

PARTNER = "Sparring Partner"


class Practice(Table):
    def __init__(self, cast, **data):
        self.cast = cast
        response = cast.owner.post("ticks:practise", cast.quester.pk, **data)
        self.battle = Battle.objects.get(practice_of=cast.quester)
        assert response.url == self.battle.get_absolute_url()

    @property
    def page(self):
        return text(self.get(self.cast.owner))
