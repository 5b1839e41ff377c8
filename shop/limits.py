"""How much the shop accepts. These guard the server and the page; they are not game rules."""

COINS = 99_999
TOKENS = 999
BP = 999
USES = 99
STOCK = 9_999
AT_ONCE = 99
CATALOGUE_WARES = 5_000
# Of one file, where a ware has a further row for each effect and condition.
CATALOGUE_ROWS = 20_000
CATALOGUE_BYTES = 8 * 1024 * 1024
