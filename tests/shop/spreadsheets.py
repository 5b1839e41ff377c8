"""Catalogue files, and reading them with no site."""

import csv
import io

from hypothesis import strategies as st

from characters.rules.words import folded
from shop.spreadsheet.reading import read
from shop.spreadsheet.table import text_of
from tests.cases import CASES

CLEAN = (CASES / "catalogue" / "clean.csv").read_text("utf-8")


TABLE = list(csv.reader(io.StringIO(CLEAN)))


def reading(raw, known=()):
    return read(text_of(raw).text, {folded(ware.design.name): ware for ware in known})


def saved(table, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue()


ODD_CELLS = st.text(max_size=6) | st.sampled_from(
    ["", "-1", "0", "9" * 5000, "1e9", "٣", "²", "effect", "badge", "grant attack", "dice", "Fan"]
)
