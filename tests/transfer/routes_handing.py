from tests.routes import GM, Route, quester


def link(cast):
    return [cast.quester.pk, "token"]


ROUTES = [
    Route("handing:hand_over", GM, quester),
    Route("handing:hand_over", GM, quester, {"to": "newcomer", "name": "Ada", "was": 0}),
    Route("handing:replace_link", GM, link, {}),
    Route("handing:withdraw_link", GM, link, {}),
]
