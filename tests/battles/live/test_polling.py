import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest
from django.test import Client, RequestFactory

from battles.log import history
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from ssq_site.live import polling, tickets, versions
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import QuesterFactory


@pytest.fixture
def table(cast, dice, monkeypatch):
    monkeypatch.setattr(versions, "FRESH_SECONDS", 0)
    return Table(cast)


def ticket_for(table, person):
    return table.get(person, "poll", version=table.battle.version)["Battle-Ticket"]


@pytest.mark.parametrize("role", ["owner", "spectator"])
def test_nothing_changed_costs_one_query_with_a_ticket(
    cast, table, role, django_assert_num_queries
):
    person = getattr(cast, role)
    ticket = ticket_for(table, person)
    with django_assert_num_queries(1):
        assert (
            table.get(person, "poll", version=table.battle.version, ticket=ticket).status_code
            == 204
        )


def test_within_a_tenth_of_a_second_it_costs_none(
    cast, table, monkeypatch, django_assert_num_queries
):
    sent = {"version": table.battle.version, "ticket": ticket_for(table, cast.owner)}
    table.get(cast.owner, "poll", **sent)
    monkeypatch.setattr(versions, "FRESH_SECONDS", 1e6)
    with django_assert_num_queries(0):
        assert table.get(cast.owner, "poll", **sent).status_code == 204


def test_one_reading_serves_every_battle_that_is_watched(
    cast, table, monkeypatch, django_assert_num_queries
):
    tables = {each: ticket_for(each, cast.gm) for each in (table, Table(cast))}

    def poll_both():
        for each, ticket in tables.items():
            sent = {"version": each.battle.version, "ticket": ticket}
            assert Client().get(f"{each.battle.get_absolute_url()}poll/", sent).status_code == 204

    poll_both()
    monkeypatch.setattr(versions, "FRESH_SECONDS", 60)
    monkeypatch.setattr(versions, "_last_read", (0.0, {}))
    with django_assert_num_queries(1):
        poll_both()


def test_the_server_answers_a_quiet_poll_before_django_and_nothing_else(cast, table, monkeypatch):
    application = polling.with_quiet_polls(lambda environ, start: [b"Django"])
    version, ticket = table.battle.version, ticket_for(table, cast.owner)

    def answer(page="poll/", **sent):
        statuses = []
        sent = {"version": version, "ticket": ticket} | sent
        request = RequestFactory().get(f"{table.battle.get_absolute_url()}{page}", sent)
        return [*application(request.environ, lambda status, _: statuses.append(status)), *statuses]

    table.get(cast.owner, "poll", version=version, ticket=ticket)
    assert answer() == [b"Django"], "the reading is stale"
    monkeypatch.setattr(versions, "FRESH_SECONDS", 60)
    assert answer() == ["204 No Content"]
    for other in ({"version": version - 1}, {"version": "x"}, {"ticket": "x"}, {"page": "older/"}):
        assert answer(**other) == [b"Django"]


def test_the_second_screen_does_not_read_the_battle_again(cast, table, django_assert_num_queries):
    version = table.battle.version
    table.attack(cast.owner)
    table.get(cast.fellow, "poll", version=version)
    address = f"{table.battle.spectator_url}poll/?version={version}"
    with django_assert_num_queries(1):
        assert 'id="fighters"' in text(Client().get(address))


def test_chat_sends_only_the_new_line_and_an_action_sends_the_board_too(cast, table):
    version = table.battle.version
    table.say(cast.fellow, "Go on!")
    update = text(table.get(cast.owner, "poll", version=version))
    assert ("Go on!" in update, 'id="panel"' in update, "Initiative" in update) == (
        True,
        False,
        False,
    )
    table.attack(cast.owner)
    response = table.get(cast.owner, "poll", version=version + 1)
    assert response["Battle-Version"] == str(version + 2)
    assert all(f'id="{region}"' in text(response) for region in ("track", "fighters", "panel"))
    assert "Go on!" not in text(response)


@pytest.mark.parametrize("version", ["1", "9999", "nonsense", ""])
def test_a_client_far_behind_or_confused_gets_everything_afresh(cast, table, version):
    for number in range(history.PAGE):
        table.say(cast.owner, f"Line {number}")
    update = text(table.get(cast.owner, "poll", version=version))
    assert '<div id="log" hx-swap-oob="innerHTML">' in update
    assert 'id="panel"' in update
    assert "Show earlier" in update


def test_the_log_pages_back_to_its_first_line(cast, table):
    for number in range(2 * history.PAGE):
        table.say(cast.owner, f"Line {number}")
    upto, numbers = table.battle.version, []
    while upto:
        context = table.get(cast.spectator, "older", upto=upto).context
        numbers, upto = numbers + [entry.number for entry in context["entries"]], context["older"]
    assert numbers == list(range(table.battle.version, 0, -1))


def test_whispers_leave_no_empty_page_and_no_numbered_gap(cast, table, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    table.say(cast.owner, "Before")
    for _ in range(2 * history.PAGE):
        table.say(cast.owner, "/w gm psst")
    for page in ("older", "replay"):
        html = text(table.get(cast.spectator, page, at=table.battle.version))
        assert "Before" in html
        assert "data-number" not in html
        assert re.search(r'data-entry="[0-9a-f]{8}"', html)


def test_after_signing_out_the_next_change_sends_the_whole_page_to_sign_in_and_back(cast, table):
    sent = {"version": table.battle.version, "ticket": ticket_for(table, cast.owner)}
    table.say(cast.gm, "Anyone?")
    page = table.battle.get_absolute_url()
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"}
    response = Client().get(f"{page}poll/", sent, headers=headers)
    assert (response["HX-Redirect"], response.content) == (f"/sign-in/?next={page}", b"")


def test_an_expired_or_forged_ticket_is_no_ticket(cast, table, monkeypatch):
    good = ticket_for(table, cast.owner)
    monkeypatch.setattr(tickets, "SECONDS", -1)
    for ticket in (ticket_for(table, cast.owner), good[:-1], "x"):
        assert (
            table.get(
                cast.outsider, "poll", version=table.battle.version, ticket=ticket
            ).status_code
            == 404
        )


def test_a_removed_member_and_a_replaced_link_get_no_more_content(cast, table):
    version, link = table.battle.version, table.battle.spectator_token
    held = ticket_for(table, cast.fellow), ticket_for(table, cast.spectator)
    cast.gm.post("home:remove_member", cast.campaign.pk, cast.fellow.member.pk)
    cast.gm.post("battles:replace_link", table.battle.pk, link)
    table.say(cast.gm, "Now that they have gone")
    assert table.get(cast.fellow, "poll", version=version, ticket=held[0]).status_code == 404
    assert (
        cast.spectator.get("watch:poll", link, version=version, ticket=held[1]).status_code == 404
    )
    assert table.get(cast.spectator).status_code == 200


def test_a_shared_update_is_what_each_bystander_would_get_alone(cast, dice):
    party = [cast.quester, QuesterFactory(member=cast.fellow.member, name="Vega")]
    table = Table(
        cast,
        fighter("Zzyzx", hidden=True),
        fighter("Goomba", enemy=True),
        party=party,
        free_for_all=True,
    )
    version = table.battle.version
    table.turn(cast.owner, "scan", targets=table["Goomba"].id)
    table.turn(cast.owner, "end")
    table.send(commands.Override(tick=0, fighter=table["Goomba"].id))
    seen = []
    for person in (cast.owner, cast.fellow, cast.spectator) * 2:
        alone = table.get(person, "poll", version=version)
        shared = person.client.get(
            alone.wsgi_request.get_full_path(), headers={"Accept-Encoding": "gzip"}
        )
        assert gzip.decompress(shared.content) == alone.content
        assert bool(shared.templates) == (len(seen) < 3), "the second time, nothing is rendered"
        seen.append(alone.content)
    assert len(set(seen)) == 3


def test_the_player_whose_turn_it_is_never_shares_an_update(cast, table):
    address = f"{table.battle.get_absolute_url()}poll/?version=1"
    for _ in range(2):
        assert cast.owner.client.get(address, headers={"Accept-Encoding": "gzip"}).templates


def test_the_gm_gets_a_players_keys_only_while_the_fold_is_open(cast, table):
    def has_keys(person, **sent):
        return 'id="turn"' in text(table.get(person, "poll", **sent))

    now = table.battle.version
    assert not has_keys(cast.gm, version=now - 1)
    assert has_keys(cast.gm, version=now - 1, fold="open")
    assert has_keys(cast.gm, version=now, fold="empty"), "just opened, with no news"
    assert table.get(cast.gm, "poll", version=now, fold="open").status_code == 204
    assert 'id="turn"' in text(table.get(cast.gm)), "a whole page works without scripts"
    assert has_keys(cast.owner, version=now - 1)
    for person in (cast.fellow, cast.spectator):
        assert not has_keys(person, version=now - 1, fold="open")
        assert table.get(person, "poll", version=now, fold="empty").status_code == 204


@pytest.mark.parametrize(
    ("page", "patience", "side_by_side"),
    [("poll/", 60, False), ("poll/", 0, True), ("say/", 60, True)],
)
def test_polls_take_turns_but_give_up_on_one_that_is_stuck(
    monkeypatch, page, patience, side_by_side
):
    monkeypatch.setattr(polling, "PATIENCE_SECONDS", patience)
    inside, release = Semaphore(0), Event()

    def site(environ, start):
        inside.release()
        release.wait()
        return [b"Django"]

    application = polling.with_quiet_polls(site)
    with ThreadPoolExecutor() as threads:
        try:
            answers = [threads.submit(application, {"PATH_INFO": "/battles/1/poll/"}, None)]
            inside.acquire()
            answers += [threads.submit(application, {"PATH_INFO": f"/battles/1/{page}"}, None)]
            assert inside.acquire(timeout=30 if side_by_side else 0.1) == side_by_side
        finally:
            release.set()
    assert [answer.result() for answer in answers] == [[b"Django"]] * 2


def test_a_defender_is_shown_the_last_roll_but_no_other_old_news(cast, table):
    def shown(version):
        return table.get(cast.gm, "poll", version=version).context["latest"].summary

    table.send(commands.SetStanding(Way.ASK, fighter=table["Goomba"].id))
    version = table.battle.version
    table.attack(cast.owner)
    assert shown(version) == shown(0) == "Brick uses Normal Attack on Goomba."
    table.send(commands.MoveOn())
    version, blow = table.battle.version, shown(0)
    table.attack(cast.owner)
    assert table.state.prompts
    assert shown(version) == shown(0) == blow


def test_a_ticket_can_watch_several_things_and_any_one_ends_the_quiet(cast, table):
    other = Table(cast).battle
    seen = f"{table.battle.version},{other.version}"
    sent = {"ticket": tickets.issue(table.battle, other), "version": seen}
    assert Client().get("/anything/poll/", sent).status_code == 204
    other.version += 1
    other.save()
    assert Client().get("/anything/poll/", sent).status_code == 404
