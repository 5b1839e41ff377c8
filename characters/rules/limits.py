"""How much the site accepts. These guard the server and the page; they are not game rules."""

NAME = 80
TEXT = 4_000
POOL = 100
FIGHTERS = 60
SPECIALTIES = 100
SPEED = 30
RATE = 9
DAMAGE = 999
HP = 9_999
LIVES = 99
EFFECTS = 10
TURNS = 99
PORTRAIT_BYTES = 20 * 1024 * 1024
PORTRAIT_PIXELS = 64_000_000
LEVEL = POOL
BP = 9_999
AWARD = 1_000_000  # coins, EXP, tokens or uses in one change
MISSION_EXP = 999  # one Quester's pay
MISSION_COINS = 99_999
PURSE = 1_000_000_000
BELONGINGS = 500
SHEET_LINES = 2_000  # not counting empty ones
SHEET_BYTES = 256 * 1024
EXPORT_BYTES = 1024 * 1024  # more than a plain-text sheet, as it holds a portrait
