"""Hypothesis strategies for chat lines."""

from hypothesis import strategies as st

LINE_PIECES = [
    *"qQd015+-*/x!%()[]., \n`e>=ｑ（İ٣\u200b",
    *("vs ", "melee", "/me ", "/r ", "/w ", "2d6", "d10", "kh", "dl1", " drop lowest", "[[", "]]"),
    *("999999999999", "q5", "1.5", "((", "))"),
]
LINES = st.lists(st.sampled_from(LINE_PIECES) | st.text(max_size=2), max_size=12).map("".join)
