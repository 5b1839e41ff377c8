import os
from io import StringIO

import pytest
from django.core.management import BaseCommand

from ssq_site.core.terminal import escape_control_characters, escape_standard_streams


@pytest.mark.parametrize("text", ["Renée\t🦊\n", "Rows: 5%\r", "one\r\ntwo"])
def test_ordinary_output_is_unchanged(text):
    assert escape_control_characters(text) == text


def test_a_management_command_cannot_write_control_characters(monkeypatch):
    output = StringIO()
    monkeypatch.setattr("sys.stdout", output)
    monkeypatch.setattr("sys.stderr", output)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    escape_standard_streams()

    command = BaseCommand()
    command.stdout.write("Pip\x1b[2J")
    command.stderr.write("Pip\rOK\x9b")

    assert output.getvalue() == "Pip\\u001b[2J\nPip\\u000dOK\\u009b\n"
