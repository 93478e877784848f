"""Reviews of players."""

import json
from typing import Any, Literal

from . import _inputs, _native, _running
from ._results import Report, Reports, Section
from ._warning import warn


class Review(Section):
    """What one player's games show. `print` it for the text page."""

    __slots__ = ()

    @property
    def moments(self) -> Reports:
        """All that was counted, each with its `origin`."""
        return Reports(Report(moment) for moment in self.to_dict()["moments"])

    def to_html(self) -> str:
        """The page with diagrams that a pupil can be handed."""
        return _native.review_page(json.dumps(self.to_dict()), True)

    def __str__(self) -> str:
        return _native.review_page(json.dumps(self.to_dict()), False)

    def __repr__(self) -> str:
        return f"<Review of {self['player']!r}, in {self['games']} games>"


def review(
    games: Any, *, errors: Literal["raise", "skip"] = "raise", **options: Any
) -> list[Review]:
    """The review of `player=`, or of all who have enough games. With none, it warns why."""
    skips_bad = _running.skips_bad(errors)
    with _running.request(options) as pairs:
        found, notes = _native.review(pairs, _inputs.sources(games), skips_bad)
    for text, code in notes:
        if code != "skipped" or not found:
            warn(text, code)
    return [Review(json.loads(text)) for text in found]
