from dataclasses import replace

import pytest
from msgspec import structs

from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.formats import PROFILE
from characters.formats import DESIGN
from characters.models.gear import labels_of
from characters.rules.adoption import adopted
from characters.rules.catalogue import BADGES, FIRST_BADGES, Ware
from characters.rules.options import HOUSE, Options
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import set_options
from ssq_site.home import house_rules
from tests.cast import text
from tests.factories import fresh
from tests.shop import shopper

NOTICE = "There are newer house rules"
OLD_BADGES, OLD_ENEMIES = [ware.design for ware in FIRST_BADGES], house_rules.first_enemies()


@pytest.fixture
def old(cast):
    """The cast, in a campaign as release 0.1.0 made it."""
    Campaign.objects.filter(pk=cast.campaign.pk).update(options_data=None, house_edition=1)
    for badge in OLD_BADGES:
        gear = cast.campaign.gear.filter(origin=badge.name)
        gear.update(design_data=DESIGN.pack(badge), **labels_of(badge))
    enemies = {str(enemy): enemy for enemy in cast.campaign.enemies.all()}
    for profile in OLD_ENEMIES:
        store(enemies[profile.name], profile)
    return cast


@pytest.fixture
def retuned(monkeypatch):
    """Today's lists, with every entry unlike its first."""
    badges = [replace(badge, bp=badge.bp + 1) for badge in OLD_BADGES]
    enemies = [structs.replace(e, hp=e.hp + 1, moves=e.moves[1:]) for e in OLD_ENEMIES]
    monkeypatch.setattr(house_rules, "BADGES", [Ware(badge) for badge in badges])
    monkeypatch.setattr(house_rules, "ENEMIES", enemies)
    return badges, enemies


def store(enemy, profile):
    enemy.profile_data = PROFILE.pack(profile)
    enemy.save()


def settings_page(cast):
    return text(cast.gm.get("campaigns:edit", cast.campaign.pk))


def adopt(cast):
    return text(cast.gm.post("home:adopt_rules", cast.campaign.pk, follow=True))


def test_a_new_campaign_starts_on_todays_rules(cast):
    assert fresh(cast.campaign).options == HOUSE
    assert NOTICE not in settings_page(cast)


def test_a_gm_who_goes_back_to_an_older_figure_is_left_in_peace(cast):
    own = replace(HOUSE, sudden_death=0)
    set_options(cast.campaign, own, version=1)
    assert NOTICE not in settings_page(cast)
    adopt(cast)
    assert fresh(cast.campaign).options == own


def test_an_older_one_keeps_its_rules_and_its_gm_sees_the_difference(old):
    page = settings_page(old)
    assert NOTICE in page
    assert f"<del>100% of its Damage</del> → <ins>{HOUSE.opposed_percent}% of its" in page
    assert fresh(old.campaign).options == Options()


def test_adopting_twice_makes_it_as_a_new_one_once(old):
    assert NOTICE not in adopt(old)
    news = old.campaign.news.count()
    adopt(old)
    assert (fresh(old.campaign).options, old.campaign.news.count()) == (HOUSE, news)
    assert all(shopper.shelf(old, ware.design.name).design == ware.design for ware in BADGES)
    assert [enemy.profile for enemy in old.campaign.enemies.all()] == list(ENEMIES)


def test_figures_that_the_gm_changed_are_kept_with_those_that_go_with_them():
    first = Options()
    house = replace(HOUSE, fair_low=1, fair_high=2, quick=replace(first.quick, speed=3))
    own = replace(first, opposed_percent=77, fair_low=3, quick=replace(first.quick, damage=1))
    kept = {"opposed_percent": 77, "fair_low": 3, "fair_high": first.fair_high, "quick": own.quick}
    assert adopted(own, house) == replace(house, **kept)


def test_only_untouched_badges_and_enemies_are_replaced(old, retuned):
    badges, enemies = retuned
    shopper.change(old, "Wall Jumper", {"description": "Ours."})
    shopper.change(old, "Extra Jumper", hidden=True)
    ours = structs.replace(OLD_ENEMIES[0], hp=7)
    store(old.campaign.enemies.first(), ours)
    page = settings_page(old)
    assert all(shown in page for shown in ("Extra Jumper", "Tin Private", "Cork Gun"))
    assert not any(kept in page for kept in ("Wall Jumper", "Dust Bunny"))
    adopt(old)
    assert shopper.shelf(old, "Wall Jumper").design == replace(OLD_BADGES[0], description="Ours.")
    hidden = shopper.shelf(old, "Extra Jumper")
    assert (hidden.design, hidden.ware.hidden) == (badges[1], True)
    assert [enemy.profile for enemy in old.campaign.enemies.all()][:2] == [ours, enemies[1]]


def test_a_badge_that_no_longer_fits_comes_off(old, retuned):
    shopper.buy(old, "Shell Defense")
    assert "Brick had to take off Shell Defense" in adopt(old)
    shopper.assert_sound_books()
