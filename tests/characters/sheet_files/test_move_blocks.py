"""Moves that are written out as the manual writes an action."""

import json
import re
from dataclasses import replace

import pytest

from characters.rules.abilities import Ability
from characters.rules.attacks import NO_BONUS, NORMAL_ATTACK, Attack, Bonus, Trait
from characters.rules.catalogue import WARES
from characters.rules.conditions import ASLEEP
from characters.rules.effects import KINDS, Effect, Instant, When, Whom
from characters.rules.moves import Move, MoveIdea, Slot
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.sheet_files import files
from characters.sheet_files.command import summary
from characters.sheet_files.text_writer import write_text
from tests.characters.books import SHEETS

BLOCKS = (SHEETS / "blocks.txt").read_text(encoding="utf-8")
EXPECTED = json.loads((SHEETS / "blocks.json").read_text(encoding="utf-8"))
FIELD = r"^(?=(Desc|Roll|Accuracy|Damage|Bonus|Speed|Rate|Notes):)"
MOVES = [
    ("A spinning wrench that comes back.", Attack("Wrench Toss", Ability.RANGED, 6, Bonus(), 4, 3)),
    (
        "A fist on a steam piston.\nSends foes flying.",
        Attack("Piston Punch", Ability.MELEE, 14, Bonus(1, 1), 6, 1, modifier=-1),
    ),
    ("Scalds whoever stands close.", None),
    ("", Attack("Rocket Boots", Ability.MELEE, 9, Bonus(), 5, 2)),
]


def read(sheet):
    return files.read(sheet, Shelves.starting())


def changed(old, new):
    assert old in BLOCKS
    return BLOCKS.replace(old, new)


@pytest.mark.parametrize(
    "sheet",
    [
        BLOCKS,
        BLOCKS.replace("\n\n", "\n"),
        BLOCKS.replace("\n", "\n\n"),
        *(re.sub(FIELD, start, BLOCKS, flags=re.M) for start in ("  ", "- ", "\t• ")),
        *(BLOCKS.replace(": ", between) for between in ("\t", " = ", " - ", ":", "; ")),
        re.sub(r"^(\w[\w %]*:)", r"**\1**", BLOCKS, flags=re.M),
        re.sub(r"^(?=.)", "    ", BLOCKS, flags=re.M),
        re.sub(r"^(?=Wrench|Piston|Steam|Rocket)", "1. ", BLOCKS, flags=re.M),
        re.sub(r"^(Wrench Toss|Piston Punch|Rocket Boots):?$", r"Name: \1", BLOCKS, flags=re.M),
        changed("Wrench Toss:", "Name: Wrench Toss"),
        changed("Rocket Boots", "Move name: Rocket Boots"),
        changed("Damage: 9\nSpeed: 5\nRate: 2", "Damage 9, Speed 5, Rate 2"),
        changed("1% per 2 successes over", "+1 per 2"),
        re.sub(r"^(Roll|Accuracy|Damage|Bonus|Speed|Rate): ", "\\1:\n", BLOCKS, flags=re.M),
        changed("Damage: 9\nSpeed: 5", "Damage:\n  9\nSpeed:\n\n5"),
        changed("Notes: Sends", "Sends"),
    ],
    ids=lambda sheet: "",
)
def test_however_they_are_laid_out_they_are_four_moves_with_words_and_numbers(sheet):
    reading = read(sheet)
    moves = [(s.idea.description, s.numbers and s.numbers.attack) for s in reading.dossier.moves]
    assert (moves, reading.warnings) == (MOVES, [])
    assert summary(reading).items() >= EXPECTED.items()


def test_an_empty_label_does_not_take_the_next_moves_name():
    moves = read(changed("flying.\n\nSteam Vent", "flying.\nTraits:\n\nRecovery")).dossier.moves
    assert [slot.idea.name for slot in moves[1:3]] == ["Piston Punch", "Recovery"]


def test_a_few_figures_leave_the_kind_of_move_to_the_gm():
    slot = read(changed("Accuracy: Melee\nDamage: 9\n", "")).dossier.moves[3]
    assert slot == Slot(MoveIdea("Rocket Boots", speed=5, rate=2))


@pytest.mark.parametrize("line", ["Damage: depends", "Damage: 5000", "Effect: they catch fire"])
def test_a_line_that_gives_no_number_is_kept_as_words_with_a_warning(line):
    reading = read(changed("Damage: 9", line))
    assert reading.dossier.moves[3].idea.description == line
    assert "kept only as part of the move’s description" in reading.warnings[0]


def test_two_figures_for_one_thing_stop_the_reading():
    with pytest.raises(Refusal, match=r"Line 36.*Rocket Boots has its Damage already"):
        read(changed("Rate: 2", "Rate: 2\nDamage: 3"))


def test_a_move_may_be_called_like_a_label():
    moves = read(
        "HP: 100\nMoves:\n• Jab\n• Roll: I curl up\n• Speed 4\n• Speed Boost"
    ).dossier.ideas
    assert [idea.name for idea in moves] == ["Jab", "Roll", "Speed 4", "Speed Boost"]


def test_a_battle_cry_in_a_bare_list_is_a_move_and_a_sentence_is_a_description():
    ideas = read("HP: 100\nMoves:\nJab\nA quick one.\nDown you go!\nMr. Fist").dossier.ideas
    assert ideas == (
        MoveIdea("Jab", "A quick one."),
        MoveIdea("Down you go!"),
        MoveIdea("Mr. Fist"),
    )


def test_any_words_in_a_moves_paragraph_describe_it():
    moves = "Jab\nNotes: fast\nDamage: 4\n\nKick\nhits hard\nDamage: 9\n\nSpin\nround we go"
    assert read(f"HP: 100\nMoves:\n{moves}").dossier.ideas == (
        MoveIdea("Jab", "fast", damage=4),
        MoveIdea("Kick", "hits hard", damage=9),
        MoveIdea("Spin", "round we go"),
    )


def test_notes_set_apart_from_the_moves_are_the_bio():
    dossier = read(changed("Weapon: None", "Notes: Owes Moth a pie.\nWeapon: None")).dossier
    assert (dossier.bio, dossier.moves[3].idea.description) == ("Owes Moth a pie.", "")


ODD = replace(NORMAL_ATTACK, name="Zap (big)", bonus=NO_BONUS, modifier=-2, other="Loud; very.")
EFFECTS = [
    *dict.fromkeys(effect for ware in WARES for effect in ware.design.effects),
    Effect("dice", -2, When.ON_HIT, Whom.TARGET, ("melee", "will", "dodge"), turns=2),
    Effect("inactive", when=When.ON_HIT, whom=Whom.TARGET),
    Effect("grant_attack", attack=replace(ODD, traits=(Trait.RECOVERY, Trait.HOMING))),
    *(
        Effect(
            key,
            2 if kind.has_amount and not kind.has_condition else 0,
            When.BEFORE_HIT if key in ("stop_hit", "cover") else When.ON_USE,
            kind.usual_whom,
            rolls=("will",) if kind.has_rolls else (),
            turns=0 if isinstance(kind, Instant) else 2,
            attack=ODD if kind.has_attack else None,
            condition=ASLEEP if kind.has_condition else None,
            text="Big Bird" if kind.text_label else "",
        )
        for key, kind in KINDS.items()
    ),
]


@pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.does)
def test_every_effect_reads_back(effect):
    move = Move(ODD, (effect,))
    dossier = replace(read(BLOCKS).dossier, moves=(Slot(MoveIdea(ODD.name), move),))
    assert read(write_text(dossier)).dossier.moves[0].numbers == move
