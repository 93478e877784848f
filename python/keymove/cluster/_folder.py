"""The output folder: its parts, and the record of which job they belong to."""

import hashlib
import json
import os
import sqlite3
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from .._native import InputError, OptionError
from .._results import COLUMNS, Report
from .._running import KeymoveWarning
from .._warning import warn

FORMAT = 1
_JOB = b"keymove_job"
_TYPES = {
    str: pyarrow.string(),
    int: pyarrow.int32(),
    float: pyarrow.float64(),
    bool: pyarrow.bool_(),
}
SCHEMA = pyarrow.schema(
    [(name, _TYPES[kind]) for name, (kind, _) in COLUMNS.items()] + [("record", pyarrow.string())],
    metadata={"keymove_format": str(FORMAT)},
)


def table(reports: list[Report]) -> Any:
    """The main figures, and the whole record as JSON."""
    rows = [report.to_row() | {"record": report.to_json()} for report in reports]
    return pyarrow.Table.from_pylist(rows, schema=SCHEMA)


def parts(folder: Path) -> Iterator[Any]:
    """Each part's records and metadata, in order."""
    for path in sorted(folder.glob("part-*.parquet")):
        yield parquet.ParquetFile(path).read(columns=["error", "record"])


def read(folder: str | os.PathLike[str]) -> Iterator[Report]:
    """The good records in a job's folder, in order. Only one part at a time is in memory."""
    if not any(Path(folder).glob("part-*.parquet")):
        raise InputError(f"{os.fspath(folder)} holds no parts of a job")
    if not (Path(folder) / "_SUCCESS").exists():
        warn(f"the job in {os.fspath(folder)} is not finished", "unfinished-job")
    rows = (row for part in parts(Path(folder)) for row in part.to_pylist())
    return (Report(json.loads(row["record"])) for row in rows if row["error"] is None)


def fingerprint(path: Path) -> str:
    """A file's size and a hash of its ends: all that the first release recorded of an input."""
    size, digest = path.stat().st_size, hashlib.sha256()
    with path.open("rb") as file:
        digest.update(file.read(1 << 20))
        file.seek(max(0, size - (1 << 20)))
        digest.update(file.read())
    return f"{size}-{digest.hexdigest()[:16]}"


def content_hash(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:32]


def _lock(folder: Path) -> sqlite3.Connection:
    """Keeps other runs out until it is closed. SQLite has a lock for every system."""
    lock = sqlite3.connect(folder / "_lock", timeout=0)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        raise OptionError(f"another run is writing {folder}: {error}") from None
    return lock


class Folder:
    """Polars reads every file that is not empty, so the job too is Parquet, with no rows."""

    def __init__(self, path: Path, job: dict[str, Any]) -> None:
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        self._lock = _lock(path)
        try:
            self._begin({"format": FORMAT, **job})
        except BaseException:
            self._lock.close()
            raise
        (path / "_SUCCESS").unlink(missing_ok=True)
        # A month's puzzles are too many for a set. This temporary file is rebuilt from the parts.
        self._seen = sqlite3.connect("")
        self._seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def _earlier_job(self) -> dict[str, Any] | None:
        if (self.path / "_job.parquet").exists():
            return dict(json.loads(parquet.read_schema(self.path / "_job.parquet").metadata[_JOB]))
        if (self.path / "_job.json").exists():
            return dict(json.loads((self.path / "_job.json").read_text(encoding="utf-8")))
        return None

    def _begin(self, job: dict[str, Any]) -> None:
        earlier, self.is_of_first_release = self._earlier_job(), False
        if earlier is not None:
            self.is_of_first_release = earlier.get("first_release", "contents" not in earlier)
            recorded = [name for name in job if name != "contents" or name in earlier]
            changed = [name for name in recorded if earlier.get(name) != job[name]]
            if changed:
                names = " and ".join(changed)
                raise OptionError(f"{self.path} holds a job that differs in its {names}")
            if "contents" not in earlier:
                advice = "make sure that the inputs, and the files that flags name, are the same"
                cause = f"{self.path} is from an earlier release, which hashed only inputs' ends"
                warnings.warn(f"{cause}: {advice}", KeymoveWarning, stacklevel=4)
        elif any(self.path.glob("part-*.parquet")):
            raise OptionError(f"{self.path} holds parts of an unknown job: name another folder")
        stored = json.dumps(job | {"first_release": self.is_of_first_release})
        empty = SCHEMA.with_metadata(SCHEMA.metadata | {_JOB: stored}).empty_table()
        self._write_table(self.path / "_job.parquet", empty)
        (self.path / "_job.json").unlink(missing_ok=True)

    def _write(self, path: Path, content: bytes) -> None:
        partial = self.path / "_partial"
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)

    def _part(self, number: int) -> Path:
        return self.path / f"part-{number:07}.parquet"

    def has(self, number: int) -> bool:
        return self._part(number).exists()

    def read(self, number: int) -> Any:
        return parquet.read_table(self._part(number), columns=["id", "error"])

    def write(self, number: int, part: Any) -> None:
        self._write_table(self._part(number), part)

    def _write_table(self, path: Path, part: Any) -> None:
        sink = pyarrow.BufferOutputStream()
        parquet.write_table(part, sink, compression="zstd")
        self._write(path, sink.getvalue().to_pybytes())

    def without_repeats(self, part: Any) -> Any:
        """Drops the mined puzzles that an earlier part has. An id depends only on the position."""
        insert = "INSERT OR IGNORE INTO seen VALUES (?)"
        rows = zip(part["id"].to_pylist(), part["error"].to_pylist(), strict=True)
        kept = [bool(error or self._seen.execute(insert, [id]).rowcount) for id, error in rows]
        return part.filter(pyarrow.array(kept, pyarrow.bool_()))

    def finish(self, is_whole: bool) -> None:
        self._seen.close()
        if is_whole:
            self._write(self.path / "_SUCCESS", b"")
        self._lock.close()
