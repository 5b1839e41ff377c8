"""How much a room accepts. These guard the server and the page; they are not game rules."""

CAST = 300
PICTURE_BYTES = 2 * 2**20  # as it is stored
PICTURES_BYTES = 30 * 2**20  # a campaign's, which must fit in its file
PIECES = 99
