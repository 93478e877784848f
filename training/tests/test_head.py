"""Tiny heads, against the `keymove` that $KEYMOVE names."""

import json
import subprocess

import pytest
import torch
from keymove_training import cli, head_cli
from keymove_training.batch import RATING_MEAN, RATING_SPREAD
from keymove_training.data import TrainingError
from keymove_training.head_fit import Rows, cross_validated, trained
from test_training import KEYMOVE, ROOT, rate

MATES = ["7k/R7/1R6/8/8/8/8/K7 w - -,b6b8,600", "k7/8/1K6/8/8/8/8/7R w - -,h1h8,700"]


@pytest.fixture(scope="module")
def puzzles(tmp_path_factory):
    """The examples twelve times over, each rated 200 above the large network's estimate."""
    rows = []
    for record in rate(ROOT / "examples/puzzles.csv", "--model", "line-192-7-3"):
        rows.append(
            f"{record['fen']},{' '.join(record['moves'])},{record['rating']['value'] + 200}"
        )
    path = tmp_path_factory.mktemp("data") / "puzzles.csv"
    path.write_text("\n".join(["FEN,Moves,Rating", *rows * 12]) + "\n")
    return path


def rows_of(path, *flags):
    return Rows.of(cli.read([path], KEYMOVE, "--for-head", *flags))


def test_both_heads_are_written_and_load(puzzles, tmp_path, capsys):
    data = [str(puzzles), "--thin", str(puzzles), "--adapt", str(puzzles), "--keymove", KEYMOVE]
    head_cli.main([*data, "-o", str(tmp_path), "--width", "32", "--folds", "2"])
    assert json.loads(capsys.readouterr().out)["default"]["count"] == 120
    for name in ("head-1-32", "head-2-32"):
        records = rate(ROOT / "examples/puzzles.csv", "--model", tmp_path / f"{name}.safetensors")
        assert {record["rating"]["model"].partition("@")[0] for record in records} == {name}


def test_a_head_adapts_and_rust_gives_the_same(puzzles, tmp_path):
    torch.manual_seed(0)
    games = rows_of(puzzles)
    start = trained(2, 32, games, rows_of(puzzles, "--thin"))
    head, estimates = cross_validated(start, games, folds=2)
    before = (start(games.inputs)[0] - games.rating).square().mean()
    assert (estimates.rating - games.rating).square().mean() < before

    # Distances between which some of these puzzles lie, so that both branches are heard.
    mixed = tmp_path / "mixed.csv"
    mixed.write_text("\n".join(puzzles.read_text().splitlines()[:21] + MATES) + "\n")
    inputs = rows_of(mixed).inputs
    head.distances = head.distance(head.standardised(inputs)).max() * torch.tensor([0.1, 0.9])
    head.save(tmp_path, "1")
    ratings = [one["rating"] for one in rate(mixed, "--model", tmp_path / "head-2-32.safetensors")]
    rating, sd = head(inputs)
    assert head.textbook_share(inputs).max() > 0
    assert any(it["extrapolated"] for it in ratings)
    expected = (RATING_MEAN + RATING_SPREAD * rating).tolist()
    assert [it["value"] for it in ratings] == pytest.approx(expected, abs=2)
    assert [it["sd"] for it in ratings] == pytest.approx((RATING_SPREAD * sd).tolist(), rel=0.01)


def test_each_trainer_refuses_the_others_shards(puzzles, tmp_path, capsys):
    with pytest.raises(TrainingError, match="--for-head"):
        Rows.of(cli.read([puzzles], KEYMOVE))
    shard = tmp_path / "head.safetensors"
    subprocess.run([KEYMOVE, "encode", ROOT / "examples/puzzles.csv", "--for-head", "-o", shard])
    with pytest.raises(SystemExit):
        cli.main([str(shard), "-o", str(tmp_path / "model.safetensors")])
    assert "keymove-train-head" in capsys.readouterr().err
