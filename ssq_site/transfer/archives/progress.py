from collections.abc import Iterable, Iterator


class Progress:
    """Hears how long work is going. This one tells nobody."""

    def say(self, text: str) -> None:
        pass

    def start(self, what: str, total: int) -> None:
        pass

    def advance(self) -> None:
        pass

    def give_way(self) -> None:
        """A moment at which other threads may be let in."""

    def through[T](self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self.advance()


QUIET = Progress()
