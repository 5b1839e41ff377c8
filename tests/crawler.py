"""Follow the site's links with the test client, and read its forms as a browser would."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import resolve

_LINK = re.compile(r'(?:<a\s[^>]*?href|\shx-get)="([/?][^"#]*)')


def get_page_type(url):
    """Return a key that is equal for URLs that differ only in their ids and query values."""
    match = resolve(urlsplit(url).path)
    names = [value for name, value in match.kwargs.items() if name in ("name", "step")]
    return match.view_name, *names


def crawl(client, start_urls, max_per_type=None):
    """Yield `(url, response)` for each page that links lead to. Fail on a broken link.

    A path is requested once for each set of query parameter names, and for each fighter.
    """
    queue, seen, counts = list(start_urls), set(), Counter()
    for url in queue:
        parts, page_type = urlsplit(url), get_page_type(url)
        query = parse_qs(parts.query)
        key = (parts.path, frozenset(query), *query.get("fighter", []))
        if key in seen or counts[page_type] == max_per_type:
            continue
        seen.add(key)
        counts[page_type] += 1
        response = client.get(url)
        assert response.status_code in (200, 204, 302), f"{url} answers {response.status_code}"
        if response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            yield url, response
            queue += (urljoin(url, link) for link in find_links(response.content.decode()))


def find_links(html):
    for link in map(unescape, _LINK.findall(html)):
        if link.endswith("/fighter/"):  # a script adds the id of the card that was tapped
            fighter_ids = re.findall(r'data-fighter="(\d+)"', html)
            yield from (f"{link}?fighter={fighter_id}" for fighter_id in fighter_ids)
        else:
            yield link


@dataclass
class HtmlForm:
    action: str
    data: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)  # (label, attributes), in document order


class _FormParser(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms = url, []
        self._form = self._select = self._text = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and (attrs.get("method") == "post" or "hx-post" in attrs):
            self._form = HtmlForm(urljoin(self.url, attrs.get("action") or attrs.get("hx-post")))
            self.forms.append(self._form)
        elif not self._form or "disabled" in attrs:
            return
        elif tag in ("textarea", "button"):
            self._text = (attrs, [])
        elif tag == "select":
            self._select = attrs
        elif tag == "option" and self._select:
            self._add_option(attrs)
        elif tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            if "checked" in attrs:
                self._add_value(attrs, attrs.get("value", "on"))
        elif tag == "input" and attrs.get("type") != "file":
            self._add_value(attrs, attrs.get("value", ""))

    def _add_value(self, attrs, value):
        if name := attrs.get("name"):
            self._form.data.setdefault(name, []).append(value)

    def _add_option(self, attrs):
        name, is_selected = self._select.get("name"), "selected" in attrs
        if "multiple" in self._select:
            if is_selected:
                self._add_value(self._select, attrs["value"])
        elif name and (is_selected or name not in self._form.data):
            self._form.data[name] = [attrs["value"]]

    def handle_data(self, data):
        if self._text:
            self._text[1].append(data)

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "select":
            self._select = None
        elif tag in ("textarea", "button") and self._text:
            attrs, text = self._text[0], "".join(self._text[1])
            self._text = None
            if tag == "textarea":
                self._add_value(attrs, text.removeprefix("\n"))
            elif attrs.get("type", "submit") == "submit":
                self._form.buttons.append((" ".join(text.split()), attrs))


def parse_forms(url, response):
    """Return the POST forms of the page at `url`, with the values that they would send."""
    parser = _FormParser(url)
    parser.feed(response.content.decode())
    return parser.forms
