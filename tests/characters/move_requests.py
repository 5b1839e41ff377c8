"""Requests that propose and approve a Brawl Move."""

from characters.services import moves
from tests.characters.editors import untouched
from tests.factories import fresh, sender


def get_slot(cast):
    return fresh(cast.quester).slots[0]


def submit(person, route, quester, **changes):
    """Post the first slot's form as the page holds it, with `changes`."""
    data = untouched(person.get(route, quester.pk, 1)) | changes
    return person.post(route, quester.pk, 1, **data)


def judge(cast, **changes):
    return submit(cast.gm, "characters:judge", cast.quester, **changes)


def put_in_play(cast, move):
    moves.approve(cast.quester, 1, move, sender(), description="Old words.", version=1)
