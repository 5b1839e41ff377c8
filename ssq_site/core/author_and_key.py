from dataclasses import dataclass
from uuid import UUID


@dataclass(frozen=True)
class AuthorAndKey:
    """Who asks for a change, and the key that tells a repeat from a new request."""

    author: str
    key: UUID
