"""What version 1 can hold, besides what its schema says."""

KINDS = ("state", "move", "moves", "record", "scores")
#: In a record, the lines that the rules read, besides the players and the turns.
LINES = (
    *("bonus", "factory", "options", "next", "result", "unfinished-turn"),
    *("deal", "position", "check"),
)
