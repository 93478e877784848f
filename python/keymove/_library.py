"""A library of puzzles and pupils."""

import json
import os
import warnings
from typing import Any

from . import _inputs, _native, _running, _sheet
from ._commands import stream
from ._results import Report, Reports, Section
from ._warning import warn


class Library(os.PathLike[str]):
    """The library at `path`, which is made when something is first put in.

    It is a path too, and so an input of every function: `keymove.rate(library, theme="fork")`.
    Each method is the command of its name, and takes its options as keywords.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)

    def __fspath__(self) -> str:
        return self._path

    def __repr__(self) -> str:
        return f"Library({self._path!r})"

    def run(self, command: str, inputs: Any = (), **options: Any) -> list[Section]:
        """Any command that changes or lists, such as run("pupil/mark", pupil="Anna", wrong="3,7").

        What the inputs had that could not be taken is a warning each.
        """
        with _running.request({**options, "library": self._path}) as pairs:
            found, refusals = _native.errand(command, pairs, _inputs.sources(inputs))
        for text in refusals:
            note = _running.KeymoveWarning(text)
            note.code = "bad-records"
            warnings.warn(note, stacklevel=2)
        return [Section(json.loads(text)) for text in found]

    def add(self, puzzles: Any = (), **options: Any) -> list[Section]:
        """Imports puzzles, and gives the counts of each collection."""
        return self.run("import", puzzles, **options)

    def collections(self) -> list[Section]:
        """The name and the size of each collection."""
        return self.run("library/list")

    def search(self, **options: Any) -> Reports:
        """The puzzles of a selection, such as search(theme="fork", rating=(1200, 1500), top=12)."""
        return Reports(stream("convert", library=self._path, **options))

    def similar(self, puzzles: Any, moves: Any = None, **options: Any) -> Reports:
        """The reports of `puzzles`, each with the library's that are like it."""
        return Reports(stream("similar", puzzles, moves, library=self._path, **options))

    def add_pupil(self, name: str, **options: Any) -> Section:
        """Adds a pupil, perhaps with `rating=` and `class_=`."""
        return self.run("pupil/add", pupil=name, **options)[0]

    def pupil(self, name: str) -> Section:
        """How a pupil is doing."""
        return self.run("pupil/show", pupil=name)[0]

    def next(self, name: str, **options: Any) -> Reports:
        """The puzzle that a pupil should solve next, or `count=` of them."""
        return Reports(stream("pupil/next", pupil=name, library=self._path, **options))

    def sheet(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes a worksheet of a selection, or for `pupil=` or `class_=`, and remembers those."""
        for text, code in _sheet.write([], path, {**options, "library": self._path}):
            warn(text, code)

    def course(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes weeks of rising sheets, for `pupil=` or `rating=`."""
        options["library"] = self._path
        for text, code in _sheet.write([], path, options, is_course=True):
            warn(text, code)

    def mark(self, name: str, **options: Any) -> Section:
        """Records the marks of a pupil's printed sheet, as in mark("Anna", wrong="3,7")."""
        return self.run("pupil/mark", pupil=name, **options)[0]

    def record(self, name: str, puzzle: Report | str, solved: bool, **options: Any) -> Section:
        """Records an attempt at one of the library's puzzles, or at that of an id."""
        named = puzzle if isinstance(puzzle, str) else f"@{puzzle['library']['number']}"
        options["solved"] = "true" if solved else "false"
        return self.run("pupil/record", pupil=name, puzzle=named, **options)[0]
