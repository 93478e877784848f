import keymove
import pytest

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
SITE = f"id,fen,moves,Rating,Themes\nm,{MORPHY},Ra6 bxa6 b7#,1500,sacrifice\n"


def test_a_library_is_filled_searched_and_read_by_every_function(tmp_path):
    library = keymove.Library(tmp_path / "club.sqlite")
    assert library.add(SITE, collection="site")[0].added == 1
    assert [(it.name, it.puzzles) for it in library.collections()] == [("site", 1)]
    assert [it.id for it in library.search(theme="sacrifice", rating=(1400, 1600))] == ["m"]
    assert not library.search(theme="fork")
    assert keymove.solve(library)[0].solution.keys == ["a1a6"]
    assert library.similar("5Kbk/6pp/6P1/8/8/8/8/7R w - -")[0].similar[0].kind == "mirrored"


def test_a_pupil_solves_and_is_rated(tmp_path):
    library = keymove.Library(tmp_path / "club.sqlite")
    library.add(SITE)
    library.add_pupil("Anna Berg", rating=1400, class_="Tuesday")
    (puzzle,) = library.next("anna")
    assert library.record("Anna", puzzle, solved=True).rating.value > 1400
    assert library.pupil("Berg").rating.attempts == 1
    assert not library.next("Anna")
    with pytest.raises(keymove.LibraryError, match="no pupil is called"):
        library.pupil("Tom")
