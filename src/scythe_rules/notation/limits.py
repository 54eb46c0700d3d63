"""How much a record may ask of the reader. docs/limits.md states the same figures."""

LINE_LENGTH = 10_000
GAME_TURNS = 20_000
GAME_LINES = 50_000
GAME_LENGTH = 2_000_000
#: Titles, free headers and lines that cannot be read. Each is searched for slips, which is slow.
ODD_LINES = 500
NUMBER = 9_999
NESTING = 2
#: For one turn with details left out.
READINGS = 2_000
TURN_DECISIONS = 3_000
#: For one game, over all the readings of all its turns.
DECISIONS = 400_000
#: In search of a slip that explains a fault. Each slip that is tried counts as one more.
REPAIR_TURNS = 3_000
JSON_LENGTH = 20_000_000
JSON_NESTING = 20
#: In bytes. A workbook is measured unpacked.
FILE_SIZE = 250_000_000
WORKBOOK_SIZE = 100_000_000
WORKBOOK_MEMORY = 500_000_000
