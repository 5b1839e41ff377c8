import json
import re
from io import BytesIO

import pytest

from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.sheet_files import files
from characters.sheet_files.command import summary
from characters.sheet_files.text_writer import write_text
from tests.characters.books import BUILT, SHEETS

EXPECTED = json.loads((SHEETS / "built.json").read_text(encoding="utf-8"))


def reading(sheet):
    raw = sheet.encode() if isinstance(sheet, str) else sheet
    return files.read(files.text_of(BytesIO(raw)).text, Shelves.starting())


def read(sheet):
    return summary(reading(sheet))


def changed(old, new):
    assert old in BUILT
    return BUILT.replace(old, new)


def is_built(found):
    return {key: found[key] for key in EXPECTED} == EXPECTED


def test_a_typed_sheet_is_written_in_the_sites_layout():
    assert write_text(reading((SHEETS / "typed.txt").read_bytes()).dossier) == BUILT


@pytest.mark.parametrize(
    "sheet",
    [
        BUILT.encode("utf-16"),
        BUILT.replace("\n", "\r\n").encode("cp1252"),
        BUILT.replace("\n\n", "\n"),
        f"```\n{BUILT}```",
        changed("Wall Jumper", "\x1b[1mWall Jumper\x1b[0m"),
        BUILT.replace("\n", " \t\n\n"),
        BUILT.replace(" ", "\N{NO-BREAK SPACE}"),
        *(BUILT.replace("• ", bullet) for bullet in ("", "- ", "* ", "-", "*", "\t", "o ", "1) ")),
        *(BUILT.replace(": ", between) for between in ("\t", " = ", " - ", ":", " : ", "; ", ",")),
        re.sub(r"^(\w[\w %]*:)", r"**\1**", BUILT, flags=re.M),
        re.sub(r"^(\w[\w ]*):$", r"== \1 ==\n-----", BUILT, flags=re.M),
        re.sub(r"^(?=.)", "    ", BUILT, flags=re.M),
        changed("175\nH%: 113\nEXP: 0\nBP", "175   H%: 113 | EXP: 0, BP"),
        changed("6\n• Ranged attack: 3\n• Defense", "6, Ranged 3, Defense"),
        changed(" (favored)", "") + "\nFavored: athletics, Endurance, Init, Repair and Will",
        changed("• Athletics: Double Jump", "• Double Jump (Athletics)"),
        changed("Coins: 10", "10 coins"),
        changed("H%: 113", "H%: 113.75"),
        changed("• Wrench Toss", "• Neutral B: Wrench Toss - I throw it, hard"),
        changed("• Wrench Toss", "• Wrench Toss\n    Ranged: 5\n    Speed: 4"),
        *(changed("3 Mushrooms", n) for n in ("3x mushroom", "Mushrooms (3)", "Mushroom: 3")),
        changed("3 Mushrooms", "Mushroom\n• 2 Mushrooms"),
    ],
    ids=lambda sheet: "",
)
def test_however_it_is_kept_it_reads_the_same(sheet):
    found = read(sheet)
    assert is_built(found), found
    assert found["warnings"] == []


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_letter_case_changes_only_the_players_own_names(case):
    found = read(case(BUILT))
    for key in ("hp", "tokens", "abilities", "favored", "badges", "items", "problems", "warnings"):
        assert found[key] == EXPECTED.get(key, [])


@pytest.mark.parametrize("stray", ["Favourite colour: blue", "ask about the kart", "Juggling: 4"])
def test_a_line_that_is_not_understood_is_a_warning_wherever_it_stands(stray):
    lines = BUILT.splitlines()
    for index in range(1, len(lines) + 1):
        found = read("\n".join([*lines[:index], stray, *lines[index:]]))
        assert is_built(found), index
        assert found["warnings"] == [f"Line {index + 1}, “{stray}”: this was not understood."]


def test_a_title_above_the_name_is_not_the_name():
    found = read(f"My SSQ character sheet\n{BUILT}")
    assert is_built(found)
    assert len(found["warnings"]) == 1


@pytest.mark.parametrize("name", ["Will Power", "Pilot Pete", "Agent 47", "Hide-and-Seek", "Sheik"])
def test_a_name_may_begin_like_a_label(name):
    found = read(changed("Renée Sprocket", name).replace("Steam Vent", name))
    assert (found["name"], found["moves"][2], found["warnings"]) == (name, name, [])


@pytest.mark.parametrize("written", ["2.5", "2,5", "2½", "2 1/2"])
def test_half_points_are_read(written):
    assert read(changed("EXP: 0", f"EXP: {written}"))["exp"] == 2.5


def test_gear_is_counted_and_unknown_gear_is_kept():
    items = "1-Up Mushroom\n• 2 1-up mushrooms\n• Maxim Tomatoes x2\n• Mark 2\n• 4 × Deku Nut"
    assert read(changed("3 Mushrooms", items))["items"] == {
        **{"1-Up Mushroom": 3, "Maxim Tomato": 2, "Mark 2": 1, "Deku Nut": 4}
    }


def test_what_is_left_out_has_its_default():
    found = read("Pip\nMelee: 3")
    assert (found["hp"], found["coins"], found["tokens"]) == (100, 10, 5)
    assert set(found["abilities"].values()) == {1, 3}
    assert "HP: 100" in found["assumed"]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("HP: 175", "HP: 90/175", "only the maximum"),
        ("H%: 113", "H%: 114", "rounded down: 113 for 175 HP"),
        ("Hide: 3", "Hide: 3 (was 2)", "not the words after it"),
        ("Wall Jumper", "Wall Jumper (a gift)", "not “a gift”"),
        ("Wall Jumper", "Wall Jumper\n• wall jumper", "counts once"),
    ],
)
def test_what_is_only_partly_read_says_so(old, new, warning):
    found = read(changed(old, new))
    assert is_built(found)
    assert warning in found["warnings"][0]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("HP: 175\nH%: 113", "HP: 180", "1 stat point too many"),
        ("Wario Tokens: 1", "Wario Tokens: 3", "2 stat points too many"),
        ("HP: 175\nH%: 113", "HP: 172", "in steps of 5, not 172"),
        ("H%: 113", "H%: 150", "113 for 175 HP"),
        ("Melee attack: 6", "Melee attack: 8", "cannot start above 7"),
        ("Theft: 1", "Theft: 0", "Theft cannot be below 1"),
        ("Theft: 1", "Theft: 4", "ability points too many"),
        ("Theft: 1", "Theft: 1*", "exactly 5 favored abilities: you have 6"),
        ("EXP: 0", "EXP: 1", "no EXP"),
        ("Coins: 10", "Coins: 1,200", "10 coins, not 1200"),
        ("Weapon: None", "Weapon: beam sword", "this one has Beam Sword"),
        ("3 Mushrooms", "4 Mushrooms", "has 4 × Mushroom"),
        ("Wall Jumper", "Power Plus", "does not sell Power Plus"),
        ("Steam Vent", "Steam Vent\n• Fifth", "4 Brawl Moves, not 5"),
        ("Renée Sprocket\n", "", "needs a name"),
    ],
)
def test_what_keeps_it_from_being_a_new_quester_is_a_problem(old, new, problem):
    assert problem in " ".join(read(changed(old, new))["problems"])


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("", "No sheet was found"),
        ("Dear diary,\nnothing happened.", "No sheet was found"),
        (BUILT + "Hide: 4", "Line 56, “Hide: 4”: Hide is already 3 on line 29."),
        (BUILT + "Hide: lots", "Line 56.*Hide needs one number"),
        *((changed("Hide: 3", f"Hide: {n}"), "Line 29.*one number") for n in ("x", "", "3 or 4")),
        (changed("Hide: 3", "Hide: 3.5"), "Line 29.*whole number"),
        (changed("Hide: 3", "Hide: 5000"), "Line 29.*from 0 to 100"),
        (changed("Coins: 10", "Coins: 1.000"), "Line 6.*one number"),
        (changed("EXP: 0", "EXP: 0.3"), "Line 4.*half points"),
        (changed("Steam Vent", "S" * 81), "Line 13.*at most 80 characters"),
        ("Name: A\nHP: 100\nName: B", "Line 3.*another name"),
        ("{\\rtf1\\ansi HP: 100}", "Rich Text"),
        (BUILT + "\n" * 300_000, "256 KB"),
        (BUILT + "and so on\n" * 2000, "at most 2,000 lines"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_unreadable_or_ambiguous_sheet_names_its_line_and_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        read(sheet)


@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize(
    "label",
    [
        *("B: ", "b - ", "B) ", "B = ", "B move: ", "[B] ", "(Up B) ", "Neutral: ", "↑B: "),
        *("Up B: ", "Up+B – ", "Side-B - ", "Side-B -", "Down B. ", "B-Up: ", "Up Special: "),
    ],
)
def test_a_button_before_a_move_is_not_its_name(bullet, label):
    sheet = f"HP: 100\nMoves:\n{bullet}Jab\n{bullet}{label}Water Jet - shoots water"
    _, idea = reading(sheet.encode()).dossier.ideas
    assert (idea.name, idea.description) == ("Water Jet", "shoots water")


@pytest.mark.parametrize(
    ("line", "expected_name"),
    [
        ("Water Jet (Up B): shoots water", "Water Jet"),
        *((name, name) for name in ("B", "B-Bomb", "B. Bomb", "Up Beat", "Side Bash", "Down")),
    ],
)
def test_a_name_that_resembles_a_button_is_kept(line, expected_name):
    (idea,) = reading(f"HP: 100\nMoves:\n- {line}".encode()).dossier.ideas
    assert idea.name == expected_name
