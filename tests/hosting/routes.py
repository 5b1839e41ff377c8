from ssq_site.hosting import demo
from ssq_site.hosting.backups import shelf
from tests.accounts.people import make_host
from tests.routes import ANYONE, GM, SIGNED_IN, Route


def with_the_demo(cast):
    """Made once, and not again for each role."""
    demo.set_up()
    return []


def hosted(cast):
    make_host(cast.gm)
    return []


def backed_up(cast):
    make_host(cast.gm)
    return [shelf.keep(shelf.Occasion.BY_HAND).stem]


ROUTES = [
    Route("hosting:healthz", ANYONE),
    Route("hosting:demo", ANYONE, with_the_demo, settings={"DEMO": True}),
    Route("hosting:overview", GM, hosted, denied=404),
    Route("hosting:back_up", GM, hosted, post={}, denied=404),
    Route("hosting:backup", GM, backed_up, denied=404),
    Route("hosting:backup_file", GM, backed_up, denied=404),
    Route("home:delete_account", SIGNED_IN),
]
