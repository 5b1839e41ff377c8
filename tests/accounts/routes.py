from ssq_site.accounts.models import User
from ssq_site.accounts.services import first_run_token
from tests.routes import ANYONE, GM, SIGNED_IN, Route


def hosted(cast):
    """The GM is the host, and the owner is whom the route is about."""
    User.objects.filter(pk=cast.gm.user.pk).update(is_host=True)
    return [cast.owner.user.pk]


ROUTES = [
    Route("accounts:sign_in", ANYONE),
    Route("accounts:sign_out", ANYONE, post={}),
    Route("accounts:first_run", ANYONE, lambda cast: [first_run_token()]),
    Route("accounts:account", SIGNED_IN),
    Route("accounts:reset", ANYONE, lambda cast: ["MQ", "old-token"]),
    Route("accounts:everyone", GM, lambda cast: hosted(cast)[:0], denied=404),
    Route("accounts:reset_link", GM, hosted, denied=404),
    Route("accounts:make_host", GM, hosted, post={}, denied=404),
]
