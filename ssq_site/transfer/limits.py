"""What no honest campaign file passes. There is no limit on a campaign's size."""

# A real file unpacks to about ten times its size, as every row has a random key.
UNPACKING_RATIO = 200
UNPACKED_BYTES_AT_ANY_RATIO = 100 * 2**20
SPARE_DISK_BYTES = 100 * 2**20  # what an import leaves free, so that play can go on
PORTRAIT_BYTES = 300 * 1024
