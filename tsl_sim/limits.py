"""The most that a file may ask for. Each is far above real use; docs/limits.md lists them."""

FILE_BYTES = 500_000
FILE_VALUES = 200_000  # counted with every YAML alias written out
NESTING = 40
INCLUDES = 50
PARTY = 100
FOES = 200
TURNS = 10_000
SESSIONS = 500
SCENES = 50  # in one session
COUNT = 100  # times that one effect repeats
NUMBER = 1_000  # any stat, bonus, threshold, track or count of Strings
FORMULA_LENGTH = 500
CHAIN = 60  # effects that set each other off, one inside another
EFFECTS_A_TURN = 20_000
STATES = 2_000_000  # held at once by an exact answer, unless the user allows more
TRIALS = 10**12
WORKERS = 256
ROSTER_BYTES = 10_000_000  # a workbook or a JSON export; CSV is held to FILE_BYTES
WORKBOOK_BYTES = 8_000_000  # unpacked, without pictures
WORKBOOK_CELLS = 200_000
EXPORT_RECORDS = 5_000
EXPORT_VALUES = 500_000
SHEET_ENTRIES = 200  # one character's moves, Conditions or Strings
ROSTER_NOTES = 500  # different things left out of a party, or assumed about it
