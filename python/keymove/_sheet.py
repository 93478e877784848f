"""Worksheets and courses."""

import os
from collections.abc import Mapping
from typing import Any, Literal

from . import _inputs, _native, _running
from ._warning import warn


def write(
    sources: list[_native.Source],
    path: str | os.PathLike[str],
    options: Mapping[str, Any],
    is_course: bool = False,
    skips_bad: bool = False,
) -> list[tuple[str, str]]:
    """Gives what there is to warn of."""
    with _running.request(options) as pairs:
        return _native.sheet(is_course, pairs, sources, path, skips_bad)


def sheet(
    puzzles: Any,
    path: str | os.PathLike[str],
    *,
    errors: Literal["raise", "skip"] = "raise",
    **options: Any,
) -> None:
    """Writes a worksheet and its answer key to a .pdf or .html file, and warns of any gaps."""
    skips_bad = _running.skips_bad(errors)
    sources = _inputs.sources(puzzles)
    if not sources:
        # No input at all would mean the user's whole library.
        raise _native.OptionError("there is no puzzle to print")
    for text, code in write(sources, path, options, skips_bad=skips_bad):
        warn(text, code)
