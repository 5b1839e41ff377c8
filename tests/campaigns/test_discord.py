"""Notices, against a stand-in for Discord on loopback."""

import json
import re
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.db import transaction
from django.utils import timezone

from characters.services import moves
from ssq_site.campaigns import notices
from ssq_site.campaigns.models import Webhook
from ssq_site.campaigns.notices.services import pause_webhooks
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.characters.books import submit
from tests.factories import QuesterFactory, fresh, sender
from tests.hosting.servers import free_port

REAL = "https://discord.com/api/webhooks/123/abc-DEF_1"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.server.asked.append((self.path, self.headers["User-Agent"]))
        if self.server.is_unresponsive:
            self.rfile.read()  # until the client times out and disconnects
            return
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (204, {}, "")
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def discord(cast, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), StandIn)
    server.posts, server.asked, server.answers = [], [], []
    server.is_unresponsive = False
    server.url = f"http://127.0.0.1:{server.server_port}/hook"
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(notices.discord, "ADDRESS", re.compile(re.escape(server.url) + ".*"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    server.hook = Webhook.objects.create(
        campaign=cast.campaign, url=server.url, topics=notices.Topic.values, site="http://table"
    )
    yield server
    server.shutdown()
    server.server_close()


def send(cast, *texts):
    for each in texts:
        notices.send(cast.campaign, notices.Topic.TURNS, each, "/here/")
    run_due()


def said(discord):
    return [post["content"].split("\n")[0] for post in discord.posts]


@pytest.mark.parametrize(
    "url",
    [
        REAL.replace("https", "http"),
        REAL.replace("discord.com", "discord.com.example"),
        REAL.replace("discord.com", "discord.com@example.invalid"),
        REAL.replace("discord.com", "discord.com:8443"),
        "https://discord.com/channels/1/2",
        f"{REAL}?wait=true&other=1",
    ],
)
def test_only_discords_https_webhooks_are_accepted(cast, url):
    assert "Only Discord’s own addresses" in text(
        cast.gm.post("campaigns:webhook", cast.campaign.pk, url=url)
    )
    assert not Webhook.objects.exists()


@pytest.mark.parametrize(
    "query", ["wait=true", "thread_id=7", "wait=true&thread_id=7", "thread_id=7&wait=false"]
)
def test_an_address_may_be_pasted_with_discords_own_options(cast, query):
    cast.gm.post("campaigns:webhook", cast.campaign.pk, url=f"{REAL}?{query}")
    assert Webhook.objects.get().url == f"{REAL}?{query}"


@pytest.mark.parametrize(
    ("pasted", "sent"), [("", "?wait=true"), ("?thread_id=7&wait=false", "?thread_id=7&wait=true")]
)
def test_a_post_waits_for_its_answer_and_names_its_sender(cast, discord, pasted, sent):
    Webhook.objects.update(url=discord.url + pasted)
    send(cast, "One")
    ((path, agent),) = discord.asked
    assert path == f"/hook{sent}"
    assert re.fullmatch(r"DiscordBot \(http://table, [0-9.]+\w*\)", agent)


def test_links_use_the_sites_present_address(cast, discord, settings):
    settings.SITE_URL = "https://ssq.example.org"
    send(cast, "One")
    assert discord.posts[0]["content"] == "One\nhttps://ssq.example.org/here/"


@pytest.mark.parametrize(
    ("status", "body", "told"),
    [
        (400, {"message": "Must have a thread_id", "code": 220001}, "This is a forum channel"),
        (404, {"message": "Unknown Channel", "code": 10003}, "End the address with ?thread_id="),
        (403, {"message": "Thread is locked", "code": 160005}, "403: “Thread is locked”."),
        (400, {"message": "Odd\0 words"}, "400: “Odd words”."),
        (403, ["blocked"], "Discord answered 403."),
    ],
)
def test_the_gm_is_told_why_discord_refused_until_a_post_works(cast, discord, status, body, told):
    discord.answers.append((status, {}, json.dumps(body)))
    send(cast, "One")
    assert told in text(cast.gm.get("campaigns:webhook", cast.campaign.pk))
    send(cast, "Two")
    assert (said(discord), fresh(discord.hook).trouble) == (["One", "Two"], "")


def test_a_new_address_is_greeted_once_and_an_empty_one_stops_it(cast):
    for _ in range(2):
        cast.gm.post("campaigns:webhook", cast.campaign.pk, url=REAL, topics=["turns"])
    assert (Webhook.objects.get().topics, Job.objects.count()) == (["turns"], 1)
    cast.gm.post("campaigns:webhook", cast.campaign.pk, url="")
    assert not Webhook.objects.exists()


def test_approvals_turns_and_results_are_posted_by_a_job_and_keep_secrets(cast, discord):
    table = Table(cast, fighter("Zzyzx", hidden=True, hp=4321), first="Zzyzx")
    table.turn(cast.gm, "rest", rest="idle")
    table.do(cast.gm, "call-off")
    assert not discord.posts
    run_due()
    posted = "\n".join(said(discord))
    for expected in (
        "Brick’s Brawl Move is waiting for the GM",
        "Brick’s turn. Over to Owner",
        "The GM is acting",
        "The GM ends the battle",
    ):
        assert expected in posted
    assert not re.search("Zzyzx|4321", posted)


def test_a_topic_that_is_off_is_not_posted(cast, discord):
    Webhook.objects.update(topics=["results"])
    QuesterFactory(member=cast.owner.member)
    assert run_due() == 0


def test_what_is_rolled_back_is_never_posted(cast, discord):
    with transaction.atomic():
        notices.send(cast.campaign, notices.Topic.TURNS, "Never", "/")
        transaction.set_rollback(True)
    assert run_due() == 0


def test_peoples_text_mentions_nobody_formats_nothing_and_fits(cast, discord):
    send(cast, "@everyone <@1> **[a](https://b)**", "😀" * 3000)
    first, long = discord.posts
    assert (
        first["content"]
        == "@\u200beveryone \\<@\u200b1\\> \\*\\*\\[a\\](https\\://b)\\*\\*\nhttp://table/here/"
    )
    assert first["allowed_mentions"] == {"parse": []}
    assert len(long["content"].encode("utf-16-le")) <= 2 * 2000
    assert long["content"].endswith("…\nhttp://table/here/")


@pytest.mark.parametrize(
    "answer", [(429, {}, '{"retry_after": 90.5}'), (429, {"Retry-After": "90"}, "Slow down")]
)
def test_a_429_holds_every_notice_for_its_retry_time_and_keeps_their_order(cast, discord, answer):
    discord.answers.append(answer)
    send(cast, "One", "Two")
    assert said(discord) == ["One"]
    assert Job.objects.earliest("id").due_at > timezone.now() + timedelta(seconds=60)
    Job.objects.update(due_at=timezone.now())
    run_due()
    assert said(discord) == ["One", "One", "Two"]


def test_a_deleted_hook_is_not_tried_again_and_the_gm_is_told(cast, discord):
    discord.answers.append((404, {}, '{"message": "Unknown Webhook", "code": 10015}'))
    send(cast, "One", "Two")
    send(cast, "Three")
    assert said(discord) == ["One"]
    assert "no longer knows this webhook" in text(
        cast.gm.get("campaigns:webhook", cast.campaign.pk)
    )


def test_a_redirect_is_not_followed(cast, discord):
    discord.answers.append((307, {"Location": discord.url}, ""))
    send(cast, "One")
    assert (said(discord), Job.objects.count()) == (["One"], 0)
    assert "307" in fresh(discord.hook).trouble


def test_a_failing_discord_is_given_up_on_in_the_end(cast, discord):
    discord.answers += [(502, {}, "")] * 20
    send(cast, "One")
    while Job.objects.update(due_at=timezone.now()):
        run_due()
    assert len(discord.posts) == 10


def test_a_result_that_is_undone_is_taken_back(cast, discord):
    table = Table(cast)
    table.do(cast.gm, "hurt", fighter=table["Goomba"].id, amount=99)
    table.undo()
    run_due()
    assert "Duel is not over after all." in discord.posts[-1]["content"]


def test_notices_do_not_run_on_the_threads_of_timers_or_long_jobs(cast, discord):
    notices.send(cast.campaign, notices.Topic.TURNS, "One", "/")
    assert run_due(long=False, outbound=False) == run_due(long=True) == 0
    assert (run_due(outbound=True), said(discord)) == (1, ["One"])


def test_a_notice_is_not_resent_after_a_read_timeout(cast, discord, monkeypatch):
    monkeypatch.setattr(notices.discord, "TIMEOUT_SECONDS", 0.2)
    discord.is_unresponsive = True
    send(cast, "One")
    assert not Job.objects.exists()
    assert "did not confirm" in text(cast.gm.get("campaigns:webhook", cast.campaign.pk))


def test_a_refused_connection_is_retried_for_hours(cast, discord, monkeypatch):
    url = f"http://127.0.0.1:{free_port()}/hook"
    monkeypatch.setattr(notices.discord, "ADDRESS", re.compile(re.escape(url)))
    Webhook.objects.update(url=url)
    send(cast, "One")
    total_delay = timedelta()
    while job := Job.objects.first():
        total_delay += job.due_at - timezone.now()
        Job.objects.update(due_at=timezone.now())
        run_due()
    assert total_delay > timedelta(hours=3)


def test_a_paused_webhook_posts_nothing_until_a_gm_resumes_it(cast, discord, monkeypatch):
    monkeypatch.setattr("ssq_site.campaigns.notices.forms.ADDRESS", notices.discord.ADDRESS)
    notices.send(cast.campaign, notices.Topic.TURNS, "Queued", "/")
    assert (pause_webhooks(), pause_webhooks()) == (1, 0)
    assert text(cast.gm.get("home:campaign", cast.campaign.pk)).count("notices are paused") == 1
    assert "Save and resume" in text(cast.gm.get("campaigns:webhook", cast.campaign.pk))
    notices.send(cast.campaign, notices.Topic.TURNS, "While paused", "/")
    cast.gm.post("campaigns:webhook", cast.campaign.pk, url=discord.url, topics=["turns"])
    send(cast, "Resumed")
    assert said(discord) == ["Resumed"]


def test_a_name_that_the_gm_has_not_approved_is_not_posted(cast, discord):
    quester = QuesterFactory(member=cast.owner.member, name="Vega")
    moves.send_back(quester, 1, sender(), comment="Too strong", version=1)
    submit(cast.fellow.member)
    run_due()
    assert set(said(discord)) == {
        "Vega’s Brawl Move is waiting for the GM.",
        "Vega’s Brawl Move was sent back.",
        "Fellow has brought a veteran for the GM to approve.",
    }
