"""A match on the site: the owner's Bollard for Red, and the fellow's Magpie for Blue."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from battles.arena.engine import commands
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.squares import square
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Options
from battles.arena.services import dungeoneers, matches
from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.jobs import queue
from ssq_site.jobs.models import Job
from tests.cast import text
from tests.dice import ScriptedDice


def sender():
    return AuthorAndKey("Test", uuid4())


class Match:
    def __init__(self, cast, *, host=None, seated=True, start=True):
        self.cast = cast
        member = (host or cast.gm).member
        self.battle = matches.host(member, "Showdown", STANDARD, Options(), sender())
        self.pk = self.battle.pk
        if seated:
            self.seat("Bollard", 0, cast.owner)
            self.seat("Magpie", 1, cast.fellow)
        if seated and start:
            self.send(commands.Start())  # Bollard is first, on E3

    def seat(self, name, team, person=None):
        who = (person.user.pk, person.user.name) if person else ()
        self.send(commands.Join(READY_MADE[name], team, *who))

    @property
    def state(self):
        self.battle.refresh_from_db()
        return Onlooker(self.battle, None).state

    def __getitem__(self, name):
        return next(fighter for fighter in self.state.fighters.values() if fighter.name == name)

    def send(self, command, *faces, dice=None):
        dice = dice or ScriptedDice(*faces)
        submit(Onlooker(self.battle, self.cast.gm.member), command, sender(), dice)

    def put(self, name, where):
        self.send(commands.Put(self[name].id, square(where)))

    def end_turn(self, *faces):
        self.send(commands.EndTurn(self.state.turn.fighter, self.state.turn.id), *faces)

    def do(self, person, command, **data):
        """What the page says about it: nothing, if all went well."""
        turn = self.state.turn
        data = {"fighter": turn.fighter, "turn": turn.id, **data} if turn else data
        return text(person.post("battles:do", self.pk, command, htmx=True, **data))

    def arrange(self, person, command, **data):
        return text(person.post("arena:arrange", self.pk, command, follow=True, **data))

    def page(self, person):
        return text(person.get("battles:live", self.pk))


def let_time_pass():
    Job.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    return queue.run_due()


def proposed(cast):
    return dungeoneers.create(cast.owner.member, READY_MADE["Magpie"], sender())


def approved(cast):
    own = proposed(cast)
    dungeoneers.judge(own, sender(), is_approved=True, version=1, comment="")
    own.refresh_from_db()
    return own
