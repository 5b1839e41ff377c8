from tests.routes import ANYONE, Route

ROUTES = [
    Route("core:figure", ANYONE, lambda cast: ["red", "0000000"]),
    Route("core:manifest", ANYONE),
    Route("core:touch_icon", ANYONE),
]
