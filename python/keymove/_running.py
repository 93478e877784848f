"""Running one command."""

import contextlib
import json
import os
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from . import _native
from ._calibration import Calibration
from ._results import Report
from ._warning import KeymoveWarning as KeymoveWarning

# These only say how the command line writes, which is up to the caller here.
_OUTPUT_OPTIONS = ("output", "format", "full", "svg", "annotate", "resume", "help")


def _text(value: Any) -> str:
    if isinstance(value, range):
        return f"{value.start}..{value.stop - 1}"
    if isinstance(value, tuple):
        return "..".join("" if end is None else str(end) for end in value)
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


@contextlib.contextmanager
def request(options: Mapping[str, Any]) -> Iterator[list[tuple[str, str | None]]]:
    """Keywords as a request's names and values, which hold until the block ends."""
    pairs: list[tuple[str, str | None]] = []
    with contextlib.ExitStack() as cleanup:
        for name, value in options.items():
            if name in _OUTPUT_OPTIONS:
                raise _native.OptionError(f"{name} is no option here: see Reports.to_text")
            if isinstance(value, Calibration):
                path = os.path.join(cleanup.enter_context(tempfile.TemporaryDirectory()), "it.json")
                value.save(path)
                value = path
            if name == "attempt" and isinstance(value, list | tuple):
                value = " ".join(map(str, value))
            option = name.rstrip("_")
            if value is True:
                pairs.append((option, None))
            elif value is not None and value is not False:
                is_pair = isinstance(value, tuple) and name in ("rating", "men", "class_limits")
                several = isinstance(value, list | set | tuple) and not is_pair
                pairs += [(option, _text(item)) for item in (value if several else [value])]
        yield pairs


def skips_bad(errors: str) -> bool:
    """For a command that has no place to keep a bad record."""
    if errors not in ("raise", "skip"):
        raise _native.OptionError('errors must be "raise" or "skip"')
    return errors == "skip"


def reports(
    run: _native.Run, errors: str, notes: list[KeymoveWarning] | None = None
) -> Iterator[Report]:
    """The run's reports. Its notes go to `notes`, or else become warnings."""
    try:
        while event := run.next_event():
            kind, text, code = event
            if kind == "unreadable":
                raise _native.InputError(text)
            if kind == "note":
                note = KeymoveWarning(text)
                note.code = code
                if notes is None:
                    warnings.warn(note, stacklevel=4)
                else:
                    notes.append(note)
            elif kind == "puzzle" or (kind == "bad" and errors == "keep"):
                yield Report(json.loads(text))
            elif kind == "bad" and errors == "raise":
                bad = json.loads(text)
                place = "{file}:{line}: ".format(**bad["source"]) if "source" in bad else ""
                raise _native.PuzzleError(place + bad["error"])
    finally:
        run.close()


def start(command: str, sources: list[_native.Source], options: Mapping[str, Any]) -> _native.Run:
    with request(options) as pairs:
        return _native.Run(command, pairs, sources)
