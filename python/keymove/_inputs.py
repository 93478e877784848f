"""From Python's objects to Keymove's inputs."""

import csv
import io
import itertools
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import InputError, OptionError, Source
from ._results import Report


def _is_board(thing: Any) -> bool:
    return callable(getattr(thing, "fen", None)) and hasattr(thing, "move_stack")


def _is_game(thing: Any) -> bool:
    return hasattr(thing, "headers") and hasattr(thing, "mainline_moves")


def _is_fen(thing: Any) -> bool:
    """Even a broken FEN counts, so that the error is about it and not about a missing file."""
    if not isinstance(thing, str) or "\n" in thing.strip() or os.path.exists(thing):
        return False
    board, *rest = thing.split() or [""]
    is_plain = board.replace("/", "").isalnum() and not board.startswith("/")
    return is_plain and (board.count("/") >= 5 or ("/" in board and rest[:1] in (["w"], ["b"])))


def _is_pair(thing: Any) -> bool:
    """A position and its line."""
    if not isinstance(thing, tuple) or len(thing) != 2:
        return False
    return (_is_fen(thing[0]) or _is_board(thing[0])) and not (
        _is_fen(thing[1]) or _is_board(thing[1])
    )


def _is_single(thing: Any) -> bool:
    """Whether it is one input, though it may be iterable: text, an open file or a data frame."""
    is_file_or_table = hasattr(thing, "read") or hasattr(thing, "columns")
    return is_file_or_table or isinstance(thing, str | bytes) or not isinstance(thing, Iterable)


def is_one_position(thing: Any) -> bool:
    return (
        isinstance(thing, Mapping | Report) or _is_fen(thing) or _is_board(thing) or _is_pair(thing)
    )


def _line(moves: Any) -> str:
    return moves if isinstance(moves, str) else " ".join(str(move) for move in moves or ())


def _fen(position: Any) -> str:
    if isinstance(position, str):
        return position
    if position.chess960 or position.uci_variant != "chess":
        name = "Chess960" if position.chess960 else position.uci_variant
        raise InputError(f"the variant {name} is not supported: only standard chess is")
    return str(position.fen())


def _row(thing: Any, number: int) -> str:
    """One line of JSON Lines."""
    if isinstance(thing, Report):
        return thing.to_json()
    if isinstance(thing, Mapping):
        # A data frame's missing values are NaN, which JSON lacks.
        fields = {str(name): value for name, value in thing.items() if value == value}
        return json.dumps(
            fields, default=lambda it: it.tolist() if hasattr(it, "tolist") else str(it)
        )
    position, moves = thing if isinstance(thing, tuple) else (thing, "")
    return json.dumps({"id": str(number), "fen": _fen(position), "moves": _line(moves)})


def _table(rows: Any) -> bytes | None:
    """A pandas or Polars data frame as CSV."""
    write = getattr(rows, "write_csv", None)
    if write is None and not hasattr(rows, "iterrows"):
        return None
    return str(write() if write else rows.to_csv(index=False)).encode()


def _whole(thing: Any) -> Source:
    """An input that may hold many records."""
    if isinstance(thing, Source):
        return thing
    if isinstance(thing, bytes):
        return Source.text("bytes", thing)
    if (
        isinstance(thing, str)
        and ("\n" in thing.strip() or thing.lstrip().startswith(("[", "{", "1.")))
        and not os.path.exists(thing)
    ):
        return Source.text("text", thing.encode())
    if isinstance(thing, str | os.PathLike):
        return Source.file(thing)
    if hasattr(thing, "read"):
        content = thing.read()
        name = str(getattr(thing, "name", "stream"))
        return Source.text(name, content.encode() if isinstance(content, str) else content)
    if (rows := _table(thing)) is not None:
        return Source.text("table", rows)
    raise TypeError(f"Keymove cannot read puzzles from a {type(thing).__name__}")


def sources(puzzles: Any, moves: Any = None) -> list[Source]:
    if _is_fen(puzzles) or _is_board(puzzles):
        return [Source.fen(_fen(puzzles), _line(moves))]
    if moves is not None:
        raise OptionError("moves gives the line of one FEN or board")
    is_one = _is_single(puzzles) or is_one_position(puzzles) or _is_game(puzzles)
    found = []

    def kind(item: tuple[int, Any]) -> str:
        return "positions" if is_one_position(item[1]) else "games" if _is_game(item[1]) else ""

    for name, items in itertools.groupby(enumerate([puzzles] if is_one else puzzles, 1), kind):
        if name == "positions":
            found.append(Source.text(name, "\n".join(_row(it, at) for at, it in items).encode()))
        elif name == "games":
            found.append(Source.text(name, "\n\n".join(str(it) for _, it in items).encode()))
        else:
            found.extend(_whole(it) for _, it in items)
    return found


def log(attempts: Any) -> Source:
    """A file, a data frame, or rows of (puzzle, player's rating, solved)."""
    if _is_single(attempts):
        return _whole(attempts)
    names, text = ["puzzle", "player_rating", "solved", "player_deviation"], io.StringIO()
    writer = csv.writer(text)
    writer.writerow(names)
    for row in attempts:
        writer.writerow([row.get(name) for name in names] if isinstance(row, Mapping) else row)
    return Source.text("attempts", text.getvalue().encode())
