"""Every limit on input, in one place. docs/limits.md lists them."""

UPLOAD_BYTES = 2**30
UNPACKED_BYTES = 4 * 2**30
FILES = 100_000
CHANNELS = 5_000
READINGS = 1_000_000

CLASSES = 200
RECIPES = 64
