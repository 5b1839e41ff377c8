"""Who has a live page open. Tabs report by themselves, so the quiet poll never writes."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, Max
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from ssq_site.core.http import number_in

from .models import Presence, Watched
from .versions import Key

State = Presence.State

# What a tab may report, and the seconds that it holds for. A hidden tab's timers are slow, and one
# that leaves may only be going on to the next page.
REPORTS = {
    "typing": (State.TYPING, 30),
    "here": (State.HERE, 50),
    "away": (State.AWAY, 100),
    "leaving": (State.AWAY, 15),
}


class Person(NamedTuple):
    user_id: int
    name: str
    state: Presence.State


@transaction.atomic
def report(watched: Watched, user_id: int, sent: QueryDict) -> None:
    """Take a tab's `state`, and forget the tabs that have fallen silent."""
    state, seconds = REPORTS.get(sent.get("state", ""), REPORTS["here"])
    now, place = timezone.now(), _place(watched)
    row = type(watched)._base_manager.filter(pk=watched.pk)
    list(row.select_for_update(no_key=True).values_list("pk"))
    before = people(watched)
    Presence.objects.filter(place=place, until__lt=now).delete()
    Presence.objects.update_or_create(
        place=place,
        user_id=user_id,
        tab=number_in(sent, "tab") or 0,
        defaults={"state": state, "until": now + timedelta(seconds=seconds)},
    )
    if people(watched) != before:
        row.update(company=F("company") + 1)


def people(watched: Watched) -> list[Person]:
    """As of the last report."""
    tabs = Presence.objects.filter(place=_place(watched)).order_by("user_id")
    rows = tabs.values_list("user_id", "user__name").annotate(Max("state"))
    return [Person(user_id, name, State(state)) for user_id, name, state in rows]


def looking(watched: Watched) -> set[int]:
    """The ids of those who can see the page at this moment."""
    tabs = Presence.objects.filter(place=_place(watched), until__gt=timezone.now())
    return set(tabs.exclude(state=State.AWAY).values_list("user_id", flat=True))


def update(watched: Watched, asked: QueryDict, user_id: int) -> SafeString | None:
    """The region, for a poll that shows who is here and has fallen behind."""
    if "company" not in asked:
        return None
    rows: Any = type(watched)._base_manager.filter(pk=watched.pk)
    company = rows.values_list("company", flat=True).first()
    if company == number_in(asked, "company"):
        return None
    everyone = people(watched)
    others = [person for person in everyone if person.user_id != user_id]
    context = {
        "company": company,
        "everyone": everyone,
        "groups": {
            state.name.lower(): [person.name for person in others if person.state is state]
            for state in State
        },
    }
    return render_to_string("live/company.html", context)


def _place(watched: Watched) -> str:
    return str(Key.of(watched))
