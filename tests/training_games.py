"""The settings under which the encoding and every environment are tried."""

SOLO = [("polania", "industrial"), ("togawa", "automaszyna")]
NEWCOMERS = [("vesna", "industrial"), ("fenris", "militant"), ("saxony", "patriotic")]
#: Between them, every module that has moves or fields of its own.
WITH_MODULES = {
    "automa": {"players": SOLO, "modules": ["more-tiles"]},
    "newcomers": {"players": NEWCOMERS, "modules": ["war-track", "rivals"]},
    "peace": {"players": 7, "modules": ["peace-track", "vesna", "fenris"]},
    "triumph": {"players": 2, "modules": ["triumph-tiles", "rivals", "no-invaders"]},
}
GAMES = {"two": {"players": 2}, "bribes": {"players": 4, "options": ["bribes"]}, **WITH_MODULES}
