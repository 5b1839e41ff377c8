import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ssq_site.core.markdown import excerpt, render


def headings(html):
    return [int(level) for level in re.findall(r"<h(\d)>", html)]


def test_html_is_shown_as_typed():
    assert render("<script>x</script>", under=1) == "<p>&lt;script&gt;x&lt;/script&gt;</p>\n"


@pytest.mark.parametrize("address", ["https://example.com/a:b", "mailto:a@example.com", "/rules/"])
def test_ordinary_links_work(address):
    assert f'<a href="{address}" rel="nofollow noreferrer">' in render(f"[go]({address})", under=1)


@pytest.mark.parametrize(
    "address",
    ["javascript:x", "JaVaScRiPt:x", "java&#9;script:x", "data:image/png;base64,AA", "steam://run"],
)
@pytest.mark.parametrize("markdown", ["[go]({})", "![go]({})", "<{}>", "[go]\n\n[go]: {}"])
def test_other_links_stay_text(markdown, address):
    assert "<a" not in render(markdown.format(address), under=1)


def test_a_picture_becomes_a_link_and_never_a_link_in_a_link():
    link = '<p><a href="https://example.com/{}" rel="nofollow noreferrer">map</a></p>\n'
    picture = "![map](https://example.com/map.png)"
    assert render(picture, under=1) == link.format("map.png")
    assert render(f"[{picture}](https://example.com/page)", under=1) == link.format("page")


def test_headings_keep_their_nesting_beneath_the_pages_own():
    assert headings(render("# a\n#### b\n#### c\n## d\n# e", under=2)) == [3, 4, 4, 4, 3]


@given(st.lists(st.integers(1, 6), min_size=1), st.integers(1, 5))
def test_no_heading_outranks_the_page_or_skips_a_level(typed, under):
    levels = headings(render("\n".join("#" * level + " x" for level in typed), under=under))
    assert len(levels) == len(typed)
    assert all(under < level <= min(above + 1, 6) for above, level in pairwise([under, *levels]))


def test_a_table_scrolls_and_aligns_without_inline_styles():
    html = render("| a |\n|--:|\n| 1 |", under=1)
    assert html.startswith('<div class="scrolls"')
    assert '<td class="align-right">' in html
    assert "style" not in html


def test_an_excerpt_is_plain_words():
    assert excerpt("# Title\nGo **now**,\n[please](/x).\n\nOr stay at home.", 20) == (
        "Go now, please. Or …"
    )


def test_text_after_a_deeply_nested_list_is_kept():
    nested = "".join(f"{'  ' * depth}- level {depth}\n" for depth in range(30))
    html = render(f"{nested}\nThe end", under=1)
    assert "level 29" in html
    assert "<p>The end</p>" in html
