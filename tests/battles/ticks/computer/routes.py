from tests.battles.routes import battle
from tests.routes import GM, MEMBERS, Route, quester

ROUTES = [
    # Whose fighter it is for is checked inside, and in test_hand_over.py.
    Route("battles:hand_over", MEMBERS, battle(), {"fighters": 1, "is_computer": "true"}),
    Route("battles:go_on", GM, battle(), {}),
    Route("battles:set_odds", GM, battle(), {}),
    Route("ticks:forecast", GM, battle()),
    Route("ticks:forecast", GM, battle(), {}),
    Route("ticks:cancel_forecast", GM, battle(), {"forecast": 1}),
    Route("ticks:practise", ("owner",), quester, {}),
    Route("ticks:move_test", ("gm",), lambda cast: [cast.quester.pk, 1]),
    Route("ticks:move_test", ("gm",), lambda cast: [cast.quester.pk, 1], {}),
    Route("ticks:try_move", ("gm",), lambda cast: [cast.quester.pk, 1], {}),
]
