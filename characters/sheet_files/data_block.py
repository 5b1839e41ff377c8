"""The block that ends an exported text sheet, with all that the manual's layout has no line for.

It is the base64 of a zlib stream: a checksum of the sheet's lines, then the JSON export.
"""

import base64
import re
import zlib
from dataclasses import dataclass
from hashlib import sha256

from characters.rules import limits
from characters.rules.refusal import Refusal

_HEADER, _FOOTER = "-----BEGIN SSQ DATA-----", "-----END SSQ DATA-----"
_NOTICE = "Keep this block: it is a full copy of the sheet. Edits above still count."
_CHECKSUM_BYTES = 8
# Editors may turn hyphens into dashes. With no footer, the block is truncated.
HEADER_PATTERN = re.compile(r"^[ \t]*[-–—]{0,9}BEGIN SSQ DATA[-–—]*[ \t]*$", re.M)
_FOOTER_PATTERN = re.compile(r"END SSQ DATA[-–—]*")


@dataclass(frozen=True)
class DataBlock:
    line_number: int
    encoded: str

    def decode(self) -> tuple[bytes, str]:
        """Return the checksum of the exported lines, and the JSON export."""
        decompressor = zlib.decompressobj()
        try:
            compressed = base64.b64decode(self.encoded)
            payload = decompressor.decompress(compressed, _CHECKSUM_BYTES + limits.EXPORT_BYTES)
            if decompressor.eof:
                return payload[:_CHECKSUM_BYTES], payload[_CHECKSUM_BYTES:].decode()
        except ValueError, zlib.error:
            pass
        raise Refusal("It is truncated, or was edited.")


def append_block(sheet_text: str, json_export: str) -> str:
    compressed = zlib.compress(compute_checksum(sheet_text) + json_export.encode())
    encoded = base64.encodebytes(compressed).decode()
    return f"{sheet_text}\n{_HEADER}\n{_NOTICE}\n{encoded}{_FOOTER}\n"


def extract_block(text: str) -> tuple[str, DataBlock | None]:
    """Return `text` with the block's lines blanked, which keeps line numbers, and the block."""
    if not (header := HEADER_PATTERN.search(text)):
        return text, None
    footer = _FOOTER_PATTERN.search(text, header.end())
    body = text[header.end() : footer.start() if footer else None]
    before, after = text[: header.start()], text[footer.end() :] if footer else ""
    encoded = _remove_whitespace(body).removeprefix(_remove_whitespace(_NOTICE)).rstrip("-–—")
    return before + "\n" * body.count("\n") + after, DataBlock(before.count("\n") + 1, encoded)


def compute_checksum(sheet_text: str) -> bytes:
    """Spacing does not count, as editors and chats change it."""
    return sha256(" ".join(sheet_text.split()).encode()).digest()[:_CHECKSUM_BYTES]


def _remove_whitespace(text: str) -> str:
    return "".join(text.split())
