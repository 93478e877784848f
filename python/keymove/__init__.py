"""Keymove grades chess puzzles and problems.

>>> import keymove
>>> morphy = keymove.solve("kbK5/pp6/1P6/8/8/8/8/R7 w - -", stipulation="#2")
>>> morphy.solution.status, morphy.solution.keys
('sound', ['a1a6'])

Each function is the command of the same name, and takes its options as keywords.
"""

from ._calibration import Calibration
from ._commands import (
    analyze,
    beauty,
    calibrate,
    check,
    compose,
    convert,
    legal,
    mine,
    rate,
    repair,
    solve,
    stream,
    tree,
    verify,
)
from ._library import Library
from ._native import VERSION as __version__
from ._native import (
    EngineError,
    InputError,
    KeymoveError,
    LibraryError,
    ModelError,
    OptionError,
    PuzzleError,
)
from ._results import Report, Reports, Section
from ._review import Review, review
from ._sheet import sheet
from ._tourney import Tourney, tourney
from ._warning import KeymoveWarning

__all__ = [
    "Calibration",
    "EngineError",
    "InputError",
    "KeymoveError",
    "KeymoveWarning",
    "Library",
    "LibraryError",
    "ModelError",
    "OptionError",
    "PuzzleError",
    "Report",
    "Reports",
    "Review",
    "Section",
    "Tourney",
    "__version__",
    "analyze",
    "beauty",
    "calibrate",
    "check",
    "compose",
    "convert",
    "legal",
    "mine",
    "rate",
    "repair",
    "review",
    "sheet",
    "solve",
    "stream",
    "tourney",
    "tree",
    "verify",
]
