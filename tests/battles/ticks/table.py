"""A battle on the site, driven through its routes."""

from random import Random

from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log import history
from battles.ticks import setup
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from tests.battles.ticks.fights import fighter
from tests.cast import text
from tests.factories import fresh, sender


class Table:
    """The owner's Brick (200 HP) against some enemies. `first` acts; the rest wait on tick 5."""

    def __init__(self, cast, *enemies, first="Brick", party=(), start=True, **options):
        self.cast = cast
        party = [fresh(quester) for quester in party or [cast.quester]]
        self.battle = setup.start(cast.campaign, "Duel", party, sender(), Random(0), **options)
        self.send(
            commands.Join(enemies or (fighter("Goomba", "Enemies", enemy=True, hp=50, lives=1),))
        )
        if start:
            self.send(commands.CallInitiative())
            self.send(commands.RollForAll())
            for each in self.state.fighters.values():
                self.send(commands.Override(tick=5, fighter=each.id))
                self.send(commands.SetStanding(Way.BEST, fighter=each.id))
            self.send(commands.Override(tick=0, fighter=self[first].id))

    def send(self, command, dice=None):
        """As the GM, without a request."""
        submit(Onlooker(self.battle, self.cast.gm.member), command, sender(), dice or Random(1))
        self.battle = fresh(self.battle)

    @property
    def state(self):
        return Onlooker(fresh(self.battle), None).state

    def __getitem__(self, name):
        return next(each for each in self.state.fighters.values() if each.name == name)

    def post(self, person, route, /, *args, **data):
        """Gives the message that the sender sees: nothing, if all went well."""
        response = person.post(f"battles:{route}", self.battle.pk, *args, htmx=True, **data)
        assert response.status_code == 200
        self.battle = fresh(self.battle)
        return text(response)

    def do(self, person, command, /, **data):
        return self.post(person, "do", command, **data)

    def turn(self, person, command, /, **data):
        turn = self.state.turn
        aim = {"fighter": turn.fighter, "turn": turn.id, "epoch": self.battle.epoch}
        return self.do(person, command, **aim | data)

    def attack(self, person, using="normal", on="Goomba", **data):
        return self.turn(person, "act", using=using, targets=self[on].id, **data)

    def say(self, person, words, **data):
        return self.post(person, "say", text=words, **data)

    def undo(self, **data):
        return self.post(
            self.cast.gm, "undo", **{"number": history.last_move(self.battle).number} | data
        )

    def redo(self, **data):
        undos = history.open_undos(self.battle)
        return self.post(self.cast.gm, "redo", **{"number": undos[0].number if undos else 0} | data)

    def get(self, person, page="live", **query):
        if person.user:
            return person.get(f"battles:{page}", self.battle.pk, **query)
        return person.get(f"watch:{page}", self.battle.spectator_token, **query)

    def log(self, person):
        return self.get(person, "download").content.decode()
