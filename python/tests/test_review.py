"""Reviews of players."""

import keymove
import pytest

GAME = '[White "Berg, Anna"]\n[Black "Cole, Dan"]\n\n1. f3 e5 2. g4 Nc6 3. Nc3 *\n\n'
QUICK = {"engine": "builtin", "model": "fast"}


def test_a_review_has_its_counts_its_moments_and_its_pages():
    [dan] = keymove.review(GAME, player="dan cole", **QUICK)
    assert (dan.player, dan.strength, dan.themes["mateIn1"].found) == ("Cole, Dan", None, 0)
    assert dan.moments[0].origin.text == "2...Nc6 misses mate in 1: 2...Qh4#."
    assert "too few chances" in str(dan)
    assert "<h1>Cole, Dan: tactics" in dan.to_html()


def test_a_wrong_name_and_a_bad_game_raise_and_too_few_games_warn():
    with pytest.raises(keymove.OptionError, match="nearest names"):
        keymove.review(GAME, player="Dann", **QUICK)
    spoilt = GAME + GAME.replace("Nc3", "Qh8")
    with pytest.raises(keymove.PuzzleError, match="Qh8"):
        keymove.review(spoilt, player="Dan", **QUICK)
    assert keymove.review(spoilt, player="Dan", errors="skip", **QUICK)[0].games == 1
    with pytest.warns(keymove.KeymoveWarning) as told:
        assert keymove.review(GAME, **QUICK) == []
    assert told[0].message.code == "too-few-games"
