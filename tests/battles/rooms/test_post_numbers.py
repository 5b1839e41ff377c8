"""No number on a page shows that a private post was made."""

import re

from battles.rooms import reading
from battles.rooms.services.posts import PRIVATE_NUMBERS
from battles.rooms.unread import unread
from tests.cast import text


def get_post_numbers(page):
    return [int(number) for number in re.findall(r'id="post-(\d+)"', page)]


def say_lines(night, *lines):
    for line in lines:
        assert night.say(night.cast.gm, line) == ""


def test_whispers_leave_no_gap_in_ids_or_links(cast, night):
    say_lines(night, "One", "/w Brick psst", "/secret q5", "Two", "/w Brick psst", "Three")
    for person in (cast.fellow, cast.spectator):
        page = night.page(person)
        assert get_post_numbers(page) == [3, 2, 1]
        assert set(re.findall(r'(?:posts/|post-|data-number=")(\d+)', page)) == {"1", "2", "3"}


def test_a_recipient_reads_in_order_and_cannot_count_other_whispers(cast, night):
    say_lines(night, "One", "/w Brick psst", "/w Vega psst", "/w Brick psst", "Two")
    last, *whispers, first = get_post_numbers(night.page(cast.owner))
    assert (first, last, len(whispers)) == (1, 2, 2)
    assert all(number in PRIVATE_NUMBERS for number in whispers)
    assert abs(whispers[0] - whispers[1]) > 2


def test_paging_and_unread_posts_follow_the_order_of_posting(cast, night, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 2)
    say_lines(night, "/w Brick psst", "One", "/w Brick psst", "Two", "/w Brick psst")
    expected = list(night.room.posts.values_list("number", flat=True))
    page = night.page(cast.owner)
    assert "Read on from where you stopped" in page
    assert unread([cast.owner.member])[0].first == expected[-1]
    actual = get_post_numbers(page)
    while cursor := re.search(r"before=(\d+)", page):
        page = text(night.get(cast.owner, "posts", before=cursor[1]))
        actual += get_post_numbers(page)
    assert actual == expected


def test_a_whispers_number_as_a_cursor_is_like_an_unused_number(cast, night):
    say_lines(night, "One", "/w Brick psst")
    whisper_number = night.last.number
    say_lines(night, "Two")
    for number in (whisper_number, whisper_number + 1, 10**17):
        assert get_post_numbers(text(night.get(cast.fellow, "posts", before=number))) == [2, 1]
