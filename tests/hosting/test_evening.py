"""One evening on a real `ssq serve`: all that depends on the computer's own system."""

import re
from uuid import uuid4

import pytest

from tests.cast import text
from tests.hosting.servers import Server, eventually, run

pytestmark = pytest.mark.slow

BATTLE, WORDS = "/battles/1/", "カービィ sends her regards 🌟"


def attack(player):
    """Sends the turn's form as the page has it, with the first attack."""
    form = re.search(r'<form id="turn".*?</form>', text(player.get(BATTLE)))[0]
    sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    for choice in ("targets", "using"):
        sent[choice] = re.search(rf'name="{choice}" value="([^"]*)"', form)[1]
    player.post(BATTLE + "do/act/", data=sent | {"words": WORDS}).raise_for_status()


def log_of(browser):
    return browser.get(BATTLE + "log.txt").raise_for_status().text


def test_play_a_turn_forecast_export_back_up_and_restore(tmp_path):
    folder, backup = tmp_path / "Zoë’s カービィ data", tmp_path / "backup.zip"
    with Server(folder, "--demo") as server:
        gm, player = server.browser(), server.browser()
        gm.submit("/demo/", role="gm")
        player.submit("/demo/", role="player")

        gm.submit(BATTLE + "forecast/").raise_for_status()
        assert eventually(lambda: "Playing… 0 of" not in re.sub("<.*?>", "", forecast(gm)))
        assert "Battles played" in forecast(gm)
        assert "The simulation stopped" not in forecast(gm)

        attack(player)
        assert eventually(lambda: WORDS in log_of(player))
        assert "Europe/London" in gm.get("/campaigns/1/missions/new/").text

        exported = gm.get("/campaigns/1/campaign.zip").raise_for_status().content
        sent = {"csrfmiddlewaretoken": gm.cookies["csrftoken"], "key": str(uuid4())}
        imported = gm.post("/campaigns/import/", data=sent, files={"file": exported})
        assert "is here." in imported.text or eventually(
            lambda: "is here." in gm.get(imported.url).text
        )

        assert "Saved" in run(folder, "backup", "--demo", backup).stdout
        player.submit(BATTLE + "say/", text="After the backup")
        assert "is running" in run(folder, "restore", "--demo", backup).stderr
        assert "After the backup" in log_of(player)
        assert "Traceback" not in server.output
        cookies = player.cookies

    restored = run(folder, "restore", "--demo", backup)
    assert (restored.returncode, restored.stderr) == (0, "")
    assert "Everything adds up" in run(folder, "verify", "--demo").stdout
    with Server(folder, "--demo") as server:
        log = log_of(server.browser(cookies=cookies))
        assert (WORDS in log, "After the backup" in log) == (True, False)


def forecast(gm):
    return text(gm.get(BATTLE + "forecast/"))
