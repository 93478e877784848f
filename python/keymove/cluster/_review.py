"""Reviewing in parts. A part's rows are moments, and its metadata says whose and of which game."""

import itertools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import _native
from .._results import Report
from .._review import Review
from .._warning import warn
from ._folder import table

_GAMES = b"keymove_games"


def players(flags: list[str], inputs: list[Path]) -> str:
    found, note = _native.SharedReview(flags).players([_native.Source.file(it) for it in inputs])
    if note:
        warn(*note)
    return found


def search(flags: list[str], players: str, parcel: bytes) -> Any:
    found, bad = _native.SharedReview(flags).search(players, _native.Source.parcel(parcel))
    by_player, moments = json.loads(found), []
    for game in itertools.chain.from_iterable(by_player):
        moments += game["moments"]
        game["moments"] = len(game["moments"])
    part = table([Report(record) for record in [*moments, *map(json.loads, bad)]])
    return part.replace_schema_metadata(part.schema.metadata | {_GAMES: json.dumps(by_player)})


def gather(flags: list[str], players: str, parts: Iterable[Any]) -> list[Review]:
    by_player: list[list[Any]] = [[] for _ in json.loads(players)]
    for part in parts:
        moments = map(json.loads, part["record"].to_pylist())
        for own, games in zip(by_player, json.loads(part.schema.metadata[_GAMES]), strict=True):
            own += [
                it | {"moments": list(itertools.islice(moments, it["moments"]))} for it in games
            ]
    reviews = _native.SharedReview(flags).gather(players, json.dumps(by_player))
    return [Review(json.loads(review)) for review in reviews]
