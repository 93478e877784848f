"""One process cuts the inputs and writes the parts, in order. The workers only compute."""

import argparse
import collections
import functools
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from distributed import Client

from .. import _native, _running
from .._review import Review
from . import _review
from ._folder import Folder, content_hash, fingerprint, parts, table

# Records in a part: a minute's work or a few.
PART_SIZES = {"rate": 10_000, "analyze": 200, "mine": 500, "review": 200}
# They need all the results at once, or write them in another way.
_REFUSED = (
    "--sort",
    "--top",
    "--reverse",
    "--max-time",
    "--resume",
    "--format",
    "--output",
    "-o",
    "--moves",
)
_ONLY_FOR_TEXT = ("--full", "--annotate")


@dataclass
class Summary:
    parts: int = 0
    skipped: int = 0
    """The parts that an earlier run had finished."""
    rows: int = 0
    bad: int = 0
    """The rows that hold an error."""
    repeated: int = 0
    """The puzzles that this run dropped, since an earlier part has them."""
    unreadable: list[str] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    """What `review` makes of all the parts."""


def _compute(command: str, flags: list[str], parcel: bytes) -> Any:
    run = _native.Run.of_flags(command, flags, [_native.Source.parcel(parcel)])
    return table(list(_running.reports(run, "keep", notes=[])))


def _with_first_releases_network(flags: list[str]) -> list[str]:
    """So that all the ratings in one folder are by one model."""
    cli = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    cli.add_argument("--model", default="default")
    given, others = cli.parse_known_args(flags)
    earlier = {"default": "line-192-7-3", "fast": "line-96-3-1"}
    return [*others, f"--model={earlier.get(given.model, given.model)}"]


def _parcels(inputs: list[Path], size: int, unreadable: list[str]) -> Iterator[bytes]:
    for path in inputs:
        try:
            yield from iter(_native.Parcels(path, size).next_parcel, None)
        except _native.InputError as error:
            unreadable.append(str(error))


def run(
    client: Client,
    command: str,
    inputs: Sequence[str | os.PathLike[str]],
    out: str | os.PathLike[str],
    flags: Sequence[str] = (),
    part_size: int | None = None,
    on_part: Callable[[Summary], None] = lambda _: None,
) -> Summary:
    """Runs `keymove COMMAND INPUTS FLAGS` on the client's workers, into Parquet parts in `out`.

    Only this process reads the inputs and writes `out`. A file that a flag names must be on each
    worker as well. Run again, it computes only the parts that are missing.
    """
    for flag in flags:
        if flag.partition("=")[0] in _REFUSED:
            raise _native.OptionError(f"{flag} does not go with a cluster")
    if command not in PART_SIZES or (part_size is not None and part_size < 1):
        raise _native.OptionError(
            "the command is rate, analyze, mine or review, and a part has a record or more"
        )
    # Dask runs a task on each of a worker's threads.
    has_threads = any(flag.startswith("--threads") for flag in flags)
    request = [flag for flag in flags if flag not in _ONLY_FOR_TEXT]
    request += [] if has_threads else ["--threads=1"]
    # A wrong flag fails here, and not on every worker.
    paths, size = [Path(path) for path in inputs], part_size or PART_SIZES[command]
    if command == "review":
        players = _review.players(request, paths)
    else:
        _native.Run.of_flags(command, request, []).close()
    named = [Path(flag.rpartition("=")[2]) for flag in flags]
    job = {
        "command": command,
        "flags": list(flags),
        "part_size": size,
        "inputs": [fingerprint(path) for path in paths],
        "contents": [content_hash(path) for path in [*paths, *filter(os.path.isfile, named)]],
    }
    folder = Folder(Path(out), job)
    if folder.is_of_first_release:
        request = _with_first_releases_network(request)
    compute = functools.partial(_compute, command, request)
    if command == "review":
        compute = functools.partial(_review.search, request, players)
    summary = Summary()
    waiting: collections.deque[Any] = collections.deque()

    def settle() -> None:
        future = waiting.popleft()
        whole = folder.read(summary.parts) if future is None else future.result()
        part = folder.without_repeats(whole) if command == "mine" else whole
        if future is not None:
            folder.write(summary.parts, part)
        summary.parts += 1
        summary.skipped += future is None
        summary.rows += len(part)
        summary.bad += len(part) - part["error"].null_count
        summary.repeated += len(whole) - len(part)
        on_part(summary)

    is_whole, ahead = False, 4
    try:
        for number, parcel in enumerate(_parcels(paths, size, summary.unreadable)):
            if folder.has(number):
                waiting.append(None)
            else:
                waiting.append(client.submit(compute, parcel, pure=False))
                ahead = max(4, 3 * sum(client.nthreads().values())) if number % 16 == 0 else ahead
            while waiting and (len(waiting) > ahead or waiting[0] is None or waiting[0].done()):
                settle()
        while waiting:
            settle()
        if command == "review":
            summary.reviews = _review.gather(request, players, parts(folder.path))
        is_whole = not summary.unreadable
    finally:
        folder.finish(is_whole)
    return summary
