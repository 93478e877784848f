"""Worksheets and courses."""

import keymove
import pytest

QUICK = {"engine": "builtin", "nodes": 2000, "model": "fast"}


def test_games_become_the_command_lines_worksheet(examples, command, tmp_path):
    mined = keymove.mine(examples / "games.pgn", mates_only=True, model="fast")
    (tmp_path / "mined.jsonl").write_text(mined.to_text("jsonl"), encoding="utf-8")
    flags = [f"--{name}={value}" for name, value in QUICK.items()]
    command("sheet", tmp_path / "mined.jsonl", "--title=Club", *flags, "-o", tmp_path / "a.html")
    keymove.sheet(mined, tmp_path / "b.html", title="Club", **QUICK)
    assert (tmp_path / "b.html").read_bytes() == (tmp_path / "a.html").read_bytes()
    keymove.sheet(mined, tmp_path / "b.pdf", **QUICK)
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")


def test_what_cannot_be_printed_is_refused(examples, tmp_path):
    puzzles = examples / "puzzles.csv"
    for given, name, options, cause in [
        (puzzles, "a.docx", {}, ".pdf or .html"),
        (puzzles, "a.pdf", {"theme": "castling"}, "matches no puzzle"),
        ([], "a.pdf", {}, "no puzzle to print"),
    ]:
        with pytest.raises(keymove.OptionError, match=cause):
            keymove.sheet(given, tmp_path / name, **options, **QUICK)
    assert list(tmp_path.iterdir()) == []


def test_a_pupils_sheets_are_remembered_only_once_they_are_written(tmp_path):
    library = keymove.Library(tmp_path / "library.sqlite")
    library.add_pupil("Anna", rating=1000)
    with pytest.raises(FileNotFoundError):
        library.sheet(tmp_path / "missing/a.pdf", pupil="Anna", count=2, **QUICK)
    assert library.pupil("Anna")["sheets"] == []

    library.sheet(tmp_path / "a.html", pupil="Anna", count=2, **QUICK)
    library.mark("Anna", wrong="2")
    library.course(tmp_path / "course.html", pupil="Anna", weeks=2, count=2, **QUICK)
    assert [sheet["marked"] for sheet in library.pupil("Anna")["sheets"]].count(2) == 1
    assert "Anna, sheet 3" in (tmp_path / "course.html").read_text(encoding="utf-8")


def test_the_installed_command_turns_games_into_a_worksheet(examples, command, tmp_path):
    mined, sheet = tmp_path / "puzzles.jsonl", tmp_path / "tonight.pdf"
    command("mine", examples / "games.pgn", "--profile=coach", "--engine=builtin", "-o", mined)
    assert command("sheet", mined, "-o", sheet).returncode == 0
    assert sheet.read_bytes().startswith(b"%PDF")
    assert len(keymove.convert(mined)) > 2
