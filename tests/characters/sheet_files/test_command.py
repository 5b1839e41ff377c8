"""`ssq sheet FILE`, run as a host would run it."""

import json
import os
import subprocess
import sys

import pytest

from tests.characters.books import BUILT, SHEETS


@pytest.fixture
def ssq_sheet(tmp_path):
    def run(path):
        data = tmp_path / "data"
        unusable = {"SSQ_DATA_DIR": str(data), "DATABASE_URL": "none", "PYTHONIOENCODING": "ascii"}
        command = [sys.executable, SHEETS.parents[2] / "manage.py", "sheet", path]
        done = subprocess.run(command, capture_output=True, env=os.environ | unusable, check=False)
        assert not data.exists()
        return done

    return run


@pytest.mark.parametrize("name", ["blank", "built", "typed"])
def test_it_prints_the_sheet_with_no_database(ssq_sheet, name):
    done = ssq_sheet(SHEETS / f"{name}.txt")
    printed, expected = json.loads(done.stdout), json.loads((SHEETS / f"{name}.json").read_bytes())
    assert (done.returncode, done.stderr) == (0, b"")
    assert {key: printed[key] for key in expected} == expected
    assert bool(printed["problems"]) == (name == "blank")


def test_an_ambiguous_sheet_exits_2_naming_the_line(ssq_sheet, tmp_path):
    (path := tmp_path / "twice.txt").write_bytes(f"{BUILT}Hide: 4".encode())
    done = ssq_sheet(path)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"Line 56" in done.stderr


def test_a_missing_file_exits_2(ssq_sheet, tmp_path):
    done = ssq_sheet(tmp_path / "nowhere.txt")
    assert done.returncode == 2
    assert b"nowhere.txt: No such file" in done.stderr


@pytest.mark.parametrize(("last_line", "exit_code"), [("", 0), ("Hide: \x1b[2J", 2)])
def test_terminal_escapes_in_a_sheet_stay_text(ssq_sheet, tmp_path, last_line, exit_code):
    name = "Pip\x9b2J\u202e"
    sheet = f"{name}\nHP: 100\n\x1b]0;title\x07\nAbilities:\n{last_line}"
    (path := tmp_path / "escapes.txt").write_bytes(sheet.encode("utf-8-sig"))
    done = ssq_sheet(path)
    assert done.returncode == exit_code
    assert rb"\u001b" in done.stderr
    assert not set("\x1b\x07\x9b\u202e") & set((done.stdout + done.stderr).decode())
    if not exit_code:
        assert json.loads(done.stdout)["name"] == name
