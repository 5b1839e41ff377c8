"""The mission that comes with the site, for a GM's first night."""

from functools import cache
from pathlib import Path

from . import files
from .contents import Package

FOLDER = Path(__file__).with_name("first_night")


@cache
def package() -> Package:
    return files.read_folder(FOLDER)
