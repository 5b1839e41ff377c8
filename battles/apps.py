from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from .arena.game import ArenaGame
        from .arena.page import ArenaPage
        from .live import pages
        from .log import games
        from .ticks.game import TickGame
        from .ticks.page import TickPage

        for game, page in ((TickGame(), TickPage()), (ArenaGame(), ArenaPage())):
            games.register(game)
            pages.register(page)
