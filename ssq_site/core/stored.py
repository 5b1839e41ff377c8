"""The rules' types as JSON in the database: {"format": n, "data": …}."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from .json_validation import InvalidValue, convert_json

# From plain data in one version to plain data in the next. It leaves what it is given alone.
Upgrade = Callable[[Any], Any]


class _Envelope(msgspec.Struct):
    format: int
    data: msgspec.Raw


@dataclass(frozen=True)
class Format[T]:
    """How one type is stored.

    Give a new field a default, and older data opens as it is. For any other change of shape, add
    an upgrade to each format that holds the type. Old rows are upgraded as they are read.
    """

    shape: type[T]
    upgrades: Sequence[Upgrade] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def pack(self, value: T) -> dict[str, Any]:
        return {"format": self.version, "data": msgspec.to_builtins(value, str_keys=True)}

    def unpack_json(self, text: str) -> T:
        """`unpack` for JSON text. Data in the current format is decoded in one pass."""
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.format == self.version:
            return msgspec.json.decode(envelope.data, type=self.shape)
        return self.unpack(msgspec.json.decode(text))

    def unpack(self, stored: dict[str, Any]) -> T:
        version = stored["format"]
        if version not in range(1, self.version + 1):
            raise ValueError(f"This release cannot read data in format {version}.")
        data = stored["data"]
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        try:
            return convert_json(data, self.shape, "The stored data")
        except InvalidValue as error:  # a bug or damage, so not a refusal to show a player
            raise ValueError(error) from None
