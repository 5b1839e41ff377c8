import re

from tests.cast import text


def words(response):
    return " ".join(re.sub(r"</?(b|small|span)\b[^>]*>", "", text(response)).split())


def judging(cast, quester=None):
    return cast.gm.get("characters:judge", (quester or cast.quester).pk, 1)
