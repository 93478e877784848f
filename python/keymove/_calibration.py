"""A fitted scale."""

import json
import os
from pathlib import Path

from ._results import Section


class Calibration(Section):
    """What `calibrate` found, with the calibration itself. Pass it as `calibration=`."""

    __slots__ = ("_file",)

    def __init__(self, file: str, summary: str) -> None:
        super().__init__(json.loads(summary))
        self._file = file

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file that `--calibration` reads."""
        Path(path).write_text(self._file, encoding="utf-8")
