"""How much a mission file may hold. These guard the server; they are not game rules."""

FILE_BYTES = 50 * 2**20  # packed or unpacked
TEXT_BYTES = 4 * 2**20  # mission.json
PICTURES = 500  # portraits included
PIXELS = 500_000_000  # of them all, since a tiny file can take long to decode
BATTLES = 200
OF_A_KIND = 500  # enemies, stages, or pieces of gear
# Each fighter holds its own copy of an enemy, so a short file could ask for a vast battle.
BATTLE_BYTES = 2**20
UPLOADS = 3  # that a campaign keeps for their previews
