"""Sizes past which input is refused. The manual's limits page lists them."""

NAME_LENGTH = 200
TEXT_LENGTH = 1_000_000
NUMBER = 1_000_000_000
ROWS = 2_000
NESTING = 20
FORMULA_LENGTH = 500
PICTURE_BYTES = 8 * 2**20
IMPORT_BYTES = 512 * 2**20
NOTATION_LENGTH = 200
DICE = 1_000
SIDES = 10_000
TABLE_ROLLS = 200
TABLE_DICE = 10_000
COPIES = 50
HISTORY_STEPS = 1_000
CAMPAIGN_BYTES = 4 * 2**30
VALUE_BYTES = 64 * 2**20  # one stored value, such as a whole random table
HOLDERS = 100  # records inside records
PLACES_DEEP = 8
MAP_SIDE = 8_000
MAP_BYTES = 48 * 2**20
