"""The commands, as functions."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Protocol, overload

from . import _inputs, _native, _running
from ._calibration import Calibration
from ._results import Report, Reports

Errors = Literal["raise", "keep", "skip"]


class Board(Protocol):
    """A python-chess board."""

    def fen(self) -> str: ...


class Analysis(Protocol):
    """One position gives a Report, and anything else Reports. A string may be either."""

    @overload
    def __call__(self, puzzles: str, moves: Any = None, **options: Any) -> Any: ...
    @overload
    def __call__(
        self, puzzles: Board | Report | Mapping[str, Any], moves: Any = None, **options: Any
    ) -> Report: ...
    @overload
    def __call__(
        self, puzzles: os.PathLike[str] | list[Any] | Iterator[Any], **options: Any
    ) -> Reports: ...
    @overload
    def __call__(self, puzzles: object, **options: Any) -> Any: ...


def stream(
    command: str, puzzles: Any = (), moves: Any = None, *, errors: Errors = "raise", **options: Any
) -> Iterator[Report]:
    """The reports of any command one by one, so that a large file needs little memory."""
    if errors not in ("raise", "keep", "skip"):
        raise _native.OptionError('errors must be "raise", "keep" or "skip"')
    if command == "compose" and options.pop("repair", False):
        command = "repair"
    run = _running.start(command, _inputs.sources(puzzles, moves), options)
    return _running.reports(run, errors)


_COMMON = """

    `puzzles` is a FEN, a python-chess board or game, a (position, line) pair, a dict, a Report, a
    path, a file's text, a data frame, or an iterable of those. `moves` is the line of one FEN or
    board. One position gives a Report, or None if a selection rejects it; all else gives Reports.

    `options` are the command line's, such as model="fast" or rating=(1200, 1500). A bad record
    raises PuzzleError, unless errors="keep" or errors="skip".
    """


def _analysis(command: str, summary: str) -> Analysis:
    def function(puzzles: Any, moves: Any = None, **options: Any) -> Any:
        found = Reports(stream(command, puzzles, moves, **options))
        return next(iter(found), None) if _inputs.is_one_position(puzzles) else found

    function.__name__ = function.__qualname__ = command
    function.__module__, function.__doc__ = "keymove", summary + _COMMON
    return function


analyze = _analysis("analyze", 'Everything that applies. `with_="tree"` adds the costly tree.')
rate = _analysis("rate", "Predicts the rating, the themes and the hardest move.")
solve = _analysis("solve", "Solves direct, help, self and reflex mates and stalemates exactly.")
beauty = _analysis("beauty", "Scores the beauty of lines, problems and games' final mates.")
tree = _analysis("tree", "Grows the meaningful tree, and says why the puzzle is hard.")
verify = _analysis("verify", 'Checks each line by Lichess\'s rule, or with `standard="book"`.')
check = _analysis("check", 'Marks `attempt="Nc7+ Kd7 Nxa8"`, or the `attempt` of each puzzle.')
convert = _analysis("convert", "Only reads and checks, as for `Reports.to_text`.")
legal = _analysis("legal", "Says whether the position could arise in a game.")


def mine(games: Any, *, errors: Errors = "raise", **options: Any) -> Reports:
    """The puzzles in games: python-chess games, paths or PGN text. With none, it warns why."""
    notes: list[_running.KeymoveWarning] = []
    run = _running.start("mine", _inputs.sources(games), options)
    found = Reports(_running.reports(run, errors, notes))
    for note in notes:
        if not found or note.code == "time-ended":
            warnings.warn(note, stacklevel=2)
    return found


def compose(**options: Any) -> Reports:
    """New problems, as in compose(mate=3, count=20, seed=1). It warns if the order is not met."""
    return Reports(stream("compose", **options))


def repair(problems: Any, moves: Any = None, **options: Any) -> Reports:
    """Sound versions of cooked problems, the best first; of sound ones, the spare men."""
    return Reports(stream("repair", problems, moves, **options))


def calibrate(
    puzzles: Any, attempts: str | os.PathLike[str] | Iterable[Any] | None = None, **options: Any
) -> Calibration:
    """Fits the scale of `puzzles`' known ratings, and rates those in `attempts` by them.

    `attempts` is a CSV file, a data frame, or rows of (puzzle, player's rating, solved).
    """
    log = None if attempts is None else _inputs.log(attempts)
    with _running.request(options) as pairs:
        found = Calibration(*_native.calibrate(pairs, _inputs.sources(puzzles), log))
    for warning in found.warnings:
        warnings.warn(warning, _running.KeymoveWarning, stacklevel=2)
    return found
