"""A post shows what was typed, and Markdown has limits wherever it is stored."""

from html import escape
from uuid import uuid4

import pytest
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from battles.missions import chapters
from battles.missions.forms.journal import PreviewForm
from battles.missions.services import journal
from battles.rooms.models import Post
from ssq_site.core import markdown
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.markdown_limits import LimitError
from tests.cast import text

DEEP_QUOTE = ">" * 99 + " a\n" + "b\n" * 1940
HUGE_TABLES = ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 33
PLAIN_LINES = [
    *("that's 5*3*2 damage", "2**3**2", "HP*2 or MP*2", "- 10 HP", "+ 2 dice", "42.", "1. Go left"),
    *(
        ">_<",
        ">:(",
        ">5 wins",
        "***",
        "-_- and -_-",
        "¯\\_(ツ)_/¯",
        "+ 2 dice\n+ 3 HP",
        "Ow\n- 10 HP",
        "- 5 HP\n- 3 MP",
        "> 9000",
        "d**n this s**t",
        "\\(^o^)/",
    ),
]


def build_nested_list(depth):
    return "".join(f"{'  ' * level}- item\n" for level in range(depth))


def build_table(row_count):
    return "|a" * 10 + "|\n" + "|-" * 10 + "|\n" + ("|1" * 10 + "|\n") * (row_count - 1)


@pytest.mark.parametrize("line", [*PLAIN_LINES, "---", "```", "~~~", "[](x)", "&amp;"])
def test_a_post_shows_what_was_typed(line):
    expected = f"<p>{escape(line, quote=False)}</p>"
    assert markdown.render_talk(line).replace("<br />", "").strip() == expected


def test_a_chapter_shows_those_posts_as_typed(cast, night):
    for line in PLAIN_LINES:
        night.say(cast.gm, line)
    html = markdown.render(chapters.draft(night.mission).text, under=1).replace("<br />", "")
    assert html == "".join(f"<p>{escape(line, quote=False)}</p>\n" for line in PLAIN_LINES)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("*kicks* it **5** times", "<em>kicks</em> it <strong>5</strong> times"),
        ("これは**太字**です", "<strong>太字</strong>"),
        ("Pack:\n- rope\n- lamp", "<ul>\n<li>rope</li>\n<li>lamp</li>\n</ul>"),
        ("1. rope\n\n3. lamp", '<li value="3">'),
        ("> Keep out", "<blockquote>\n<p>Keep out</p>"),
        ("```\n*map*\n```", "<pre><code>*map*\n</code></pre>"),
        ("**Vega:** a *long* way\n" * 50, "<em>long</em> way</p>"),
    ],
)
def test_markup_that_is_meant_still_works(line, expected):
    assert expected in markdown.render_talk(line)


def test_text_at_the_limits_is_accepted_and_formatted():
    for source, tag, count in [
        (build_nested_list(10), "<ul>", 10),
        (build_table(500), "<td>", 4990),
    ]:
        markdown.validate_document(source)
        assert markdown.render(source, under=1).count(tag) == count


def test_the_longest_chapter_of_short_lines_is_formatted():
    assert markdown.render("**Vega:** Yes.\n\n" * 3125, under=1).count("<strong>") == 3125


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (DEEP_QUOTE, "Line 1: quotes and lists nest at most 10 deep"),
        (build_nested_list(11), "Line 11: quotes and lists nest at most 10 deep"),
        ("> - " * 6 + "a", "nest at most 10 deep"),
        (build_table(501), "at most 5,000 cells"),
        (HUGE_TABLES, "at most 5,000 cells"),
    ],
    ids=["quote", "list", "mixed", "table", "omitted cells"],
)
def test_text_past_a_limit_is_refused_and_if_stored_shows_unformatted(source, cause):
    with pytest.raises(LimitError, match=cause):
        markdown.validate_document(source)
    assert cause in PreviewForm({"text": source}).problems
    shown = strip_tags(markdown.render(source, under=1).replace("<br>", " "))
    assert shown.split() == escape(source).split()


@pytest.mark.parametrize(
    "source",
    ["![" * 25_000, f'[a]: b "{"x" * 9000}"\n\n' + "[a] " * 2000, "[a](" * 30 + "é" * 40_000],
    ids=["brackets", "references", "destinations"],
)
def test_dense_markup_is_accepted_and_shows_unformatted(source):
    markdown.validate_document(source)
    assert markdown.render(source, under=1) == markdown._render_plain(source)


def test_every_form_of_a_room_refuses_deep_nesting(cast, night):
    cause, gm, scene = "nest at most 10 deep", cast.gm, night.scene()
    for line in (DEEP_QUOTE, f"/w Vega {DEEP_QUOTE}"):
        assert cause in night.say(gm, line)
    night.say(gm, "Hello")
    assert cause in night.do(gm, "options", night.last.number, text=DEEP_QUOTE)
    for kind in ("words", "notes"):
        where = (night.mission.pk, scene.pk, kind)
        assert cause in text(gm.post("missions:add_part", *where, text=DEEP_QUOTE))
    person = {"name": "Toad", "colour": "red", "known": DEEP_QUOTE}
    assert cause in text(gm.post("rooms:add_to_cast", cast.campaign.pk, **person))


def test_a_stored_post_past_the_limits_still_shows(cast, night):
    night.say(cast.owner, "Hello")
    Post.objects.update(text=DEEP_QUOTE)
    page = cast.fellow.get("missions:room", night.mission.pk).content.decode()
    assert "&gt;" * 99 + " a<br>b" in page


def test_html_in_a_downloaded_chapter_stays_text(cast, night):
    source = "<script>x</script>\n\nI <3 `<b>` <img src=x onerror=y> <https://example.org>"
    sender = AuthorAndKey("GM", uuid4())
    recap = journal.publish(night.mission, sender, title="<i>One</i>", text=source)
    html = MarkdownIt().render(cast.owner.get("missions:download", recap.pk).content.decode())
    assert "&lt;i&gt;One&lt;/i&gt;</h1>" in html
    assert html.endswith(
        "<p>&lt;script&gt;x&lt;/script&gt;</p>\n<p>I &lt;3 <code>&lt;b&gt;</code> &lt;img src=x "
        'onerror=y&gt; <a href="https://example.org">https://example.org</a></p>\n'
    )


PIECES = [*"`\\\n>*_[]()|- ", "\n\n", "```", "<u>", "<!--", "![", "1. ", "http://a.b", "    "]


@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=30).map("".join))
def test_no_markup_lets_html_through(source):
    downloaded = MarkdownIt().render(markdown.escape_html(source))
    for html in (downloaded, markdown.render(source, under=1), markdown.render_talk(source)):
        assert "<u>" not in html
        assert "<!--" not in html
