"""What a browser sends for an editor, read from the page itself."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.sent, self._select, self._textarea = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "select":
            self._select = name
        elif tag == "textarea":
            self._textarea, self.sent[name] = name, ""
        elif tag == "option" and self._select:
            if "selected" in attrs or self._select not in self.sent:
                self.sent[self._select] = attrs["value"]
        elif tag == "input" and attrs["type"] not in ("checkbox", "radio"):
            self.sent[name] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.sent.setdefault(name, []).append(attrs.get("value", "on"))

    def handle_endtag(self, tag):
        self._select = None if tag == "select" else self._select
        self._textarea = None

    def handle_data(self, data):
        if self._textarea:
            self.sent[self._textarea] += data.removeprefix("\n")


def untouched(response):
    fields = _Fields()
    fields.feed(response.content.decode())
    return fields.sent
