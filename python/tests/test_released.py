"""What the release offered is still there, and what it stored opens. Additions pass."""

import dataclasses
import inspect
import json
import shutil
from functools import reduce
from pathlib import Path

import keymove
import keymove.cluster
import pytest
from distributed import Client, LocalCluster
from pyarrow import parquet

FIXTURES = Path(__file__).parents[2] / "crates/cli/tests/cli/released/fixtures"
ANALYSES = ("analyze", "rate", "solve", "beauty", "tree", "verify", "legal")
# Stands for a default that cannot be written here.
SOME = object()

# Each function and method, with a lambda that has its released signature.
SIGNATURES = {
    **dict.fromkeys(ANALYSES, lambda puzzles, moves=None, **options: ...),
    "stream": lambda command, puzzles=(), moves=None, *, errors="raise", **options: ...,
    "mine": lambda games, *, errors="raise", **options: ...,
    "compose": lambda **options: ...,
    "repair": lambda problems, moves=None, **options: ...,
    "calibrate": lambda puzzles, attempts=None, **options: ...,
    "Section": lambda fields: ...,
    "Section.to_dict": lambda self: ...,
    "Report": lambda fields: ...,
    "Report.to_json": lambda self: ...,
    "Report.to_row": lambda self: ...,
    "Report.svg": lambda self, size=360, arrow=False: ...,
    "Report._repr_svg_": lambda self: ...,
    "Report._repr_html_": lambda self: ...,
    "Reports.to_dicts": lambda self: ...,
    "Reports.to_columns": lambda self: ...,
    "Reports.to_pandas": lambda self: ...,
    "Reports.to_polars": lambda self: ...,
    "Reports.to_text": lambda self, format="text": ...,
    "Reports._repr_html_": lambda self: ...,
    "Calibration": lambda file, summary: ...,
    "Calibration.save": lambda self, path: ...,
    "cluster.run": lambda client, command, inputs, out, flags=(), part_size=None, on_part=SOME: ...,
}
BASES = {
    "KeymoveError": ValueError,
    "OptionError": keymove.KeymoveError,
    "InputError": keymove.KeymoveError,
    "PuzzleError": keymove.InputError,
    "ModelError": keymove.KeymoveError,
    "EngineError": keymove.KeymoveError,
    "KeymoveWarning": UserWarning,
    "Report": keymove.Section,
    "Calibration": keymove.Section,
    "Reports": list,
}


def named(path):
    return reduce(getattr, path.split("."), keymove)


def keeps(released, today):
    """Whether JSON has all that it had, with only fields added."""
    if isinstance(released, dict) and isinstance(today, dict):
        return all(name in today and keeps(it, today[name]) for name, it in released.items())
    if isinstance(released, list) and isinstance(today, list):
        return len(released) == len(today) and all(map(keeps, released, today))
    return released == today


def test_every_name_is_still_exported():
    names = {path.partition(".")[0] for path in [*SIGNATURES, *BASES]} - {"cluster"}
    assert names | {"__version__"} <= set(keymove.__all__)
    assert {"Summary", "run"} <= set(keymove.cluster.__all__)
    assert isinstance(keymove.__version__, str)
    assert [name for name, base in BASES.items() if not issubclass(named(name), base)] == []
    fields = [field.name for field in dataclasses.fields(keymove.cluster.Summary)]
    assert fields[:6] == ["parts", "skipped", "rows", "bad", "repeated", "unreadable"]


@pytest.mark.parametrize("path", SIGNATURES)
def test_every_released_call_still_binds(path):
    released = inspect.signature(SIGNATURES[path]).parameters
    today = inspect.signature(named(path)).parameters
    for place, old in enumerate(released.values()):
        if old.kind == old.VAR_KEYWORD:
            assert any(new.kind == new.VAR_KEYWORD for new in today.values())
            continue
        new = today[old.name]
        assert new.kind in (old.kind, old.POSITIONAL_OR_KEYWORD)
        assert old.kind == old.KEYWORD_ONLY or list(today).index(old.name) == place
        if old.default is not old.empty:
            assert new.default is not new.empty
            assert old.default is SOME or new.default == old.default
    for new in today.values():
        is_optional = new.default is not new.empty or new.kind in (
            new.VAR_KEYWORD,
            new.VAR_POSITIONAL,
        )
        assert is_optional or new.name in released


def test_a_section_that_was_not_computed_is_still_none():
    report = keymove.Report({"schema": 1, "id": "bare"})
    names = """source error fen setup moves stipulation intended_solutions origin repair rating
        themes solution solvability beauty tree explanation verification legality engine meta"""
    assert {getattr(report, name) for name in names.split()} == {None}


def test_a_stored_cluster_job_goes_on_from_its_parts(tmp_path, monkeypatch):
    stored = FIXTURES / "stored/cluster"
    folder = shutil.copytree(stored, tmp_path / "parts")
    job = json.loads((folder / "_job.json").read_text())
    monkeypatch.chdir(FIXTURES)
    local = LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with local, Client(local) as client:
        inputs = ["examples/puzzles.csv"]
        done = keymove.cluster.run(client, "rate", inputs, folder, job["flags"], job["part_size"])
    assert (done.parts, done.skipped, done.rows, done.bad) == (3, 2, 10, 0)

    earlier, whole = parquet.read_table(stored), parquet.read_table(folder)
    assert whole.slice(0, 8).select(earlier.column_names).to_pylist() == earlier.to_pylist()
    # A folder is read with its first part's columns, so a new part must have them all.
    assert set(earlier.schema) <= set(parquet.read_schema(folder / "part-0000002.parquet"))
    today = keymove.rate(inputs[0], model="line-96-3-1", kernel="plain").to_dicts()
    records = [json.loads(record) for record in whole["record"].to_pylist()]
    # The release guessed its themes, which are now read from the line.
    for record in records[:8]:
        del record["themes"]
    assert keeps(records, today)
