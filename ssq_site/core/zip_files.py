"""Entry lookup in a zip file that may have been unpacked and zipped again on any system."""

import unicodedata
from collections import defaultdict
from zipfile import ZipFile, ZipInfo

from characters.rules.refusal import Refusal

_UTF8_FLAG = 0x800


class ZipIndex:
    """Matches entry names regardless of path separator, Unicode normal form and letter case."""

    def __init__(self, zip_file: ZipFile) -> None:
        self._entries = defaultdict[str, dict[str, ZipInfo]](dict)
        for entry in zip_file.infolist():
            for name in _get_possible_names(entry):
                path = _normalize_path(name)
                self._entries[path.casefold()][path] = entry

    def find_directories(self, file_name: str) -> list[str]:
        """Return the prefix of each entry called `file_name`, such as "" or "My files/"."""
        prefixes = {
            entry: path.removesuffix(path.rpartition("/")[2])
            for key, entries in self._entries.items()
            if key.rpartition("/")[2] == file_name.casefold()
            for path, entry in entries.items()
        }
        return sorted(prefixes.values(), key=len)

    def get_entry(self, name: str) -> ZipInfo | None:
        """Return the entry called `name`, preferring one in the same letter case."""
        path = _normalize_path(name)
        entries = self._entries.get(path.casefold(), {})
        if path not in entries and len(entries) > 1:
            raise Refusal(
                f"That file has both {' and '.join(list(entries)[:2])}, "
                f"and either could be {name}. Remove one."
            )
        return entries.get(path) or next(iter(entries.values()), None)


def _get_possible_names(entry: ZipInfo) -> list[str]:
    """macOS writes UTF-8 names without the flag for it, which `zipfile` decodes as CP437."""
    if entry.flag_bits & _UTF8_FLAG:
        return [entry.filename]
    raw_name = entry.filename.encode("cp437", errors="replace")
    return [entry.filename, raw_name.decode(errors="replace")]


def _normalize_path(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/")
