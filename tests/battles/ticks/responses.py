"""Every response about a battle that one person can get."""

import re

from battles.ticks import dialogs
from tests.cast import text


def everything(table, person, moments=()):
    """Every response that someone can get from a battle, by default at every moment of it."""
    battle = table.battle
    responses = [table.get(person, page) for page in ("live", "older", "results", "download")]
    for number in moments or range(1, battle.version + 1):
        responses += [
            table.get(person, "replay", at=number),
            table.get(person, "poll", version=number),
        ]
    if person.user:
        for name in dialogs.DIALOGS:
            responses += [
                person.get("battles:dialog", battle.pk, name, fighter=id_, htmx=True)
                for id_ in table.state.fighters
            ]
        responses += [person.get("home:front"), person.get("battles:under_way", battle.campaign_id)]
        responses += [
            person.get(name, battle.campaign_id)
            for name in ("home:campaign", "battles:list", "ticks:dex", "missions:feed")
        ]
    else:
        responses.append(table.get(person, "screen"))
    # Keys and tokens are random, and could hold any digits.
    return re.sub(r"[\w-]{20,}", "", " ".join(map(text, responses)))
