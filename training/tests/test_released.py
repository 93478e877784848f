"""The shard, the checkpoint and the model that the release stored."""

import gzip
import json
import lzma
from pathlib import Path

import pytest
import torch
from keymove_training import model_file
from keymove_training.batch import RATING_MEAN, RATING_SPREAD
from keymove_training.cli import main
from keymove_training.data import Puzzles

FIXTURES = Path(__file__).parents[2] / "crates/cli/tests/cli/released/fixtures"
STORED = FIXTURES / "stored"


def test_a_shard_gives_its_labels_and_a_model_its_ratings(tmp_path):
    model = tmp_path / "model.safetensors"
    model.write_bytes(gzip.decompress((STORED / "model.safetensors.gz").read_bytes()))
    data = Puzzles.load([STORED / "shard.safetensors"])
    batch = data.batch(torch.arange(len(data)))
    rows = (STORED / "rated.csv").read_text(encoding="utf-8").splitlines()[1:]
    assert batch.rating.tolist() == [float(row.partition(",")[0]) for row in rows]

    with torch.no_grad():
        output = model_file.load(model)[1].eval()(batch)
    records = (FIXTURES / "outputs/stored/model.jsonl").read_text(encoding="utf-8").splitlines()[1:]
    released = [json.loads(record)["rating"]["value"] for record in records]
    assert (RATING_MEAN + RATING_SPREAD * output.rating).tolist() == pytest.approx(released, abs=1)


def test_a_checkpoint_resumes_to_the_end_that_the_release_reached(tmp_path):
    checkpoint = tmp_path / "model.checkpoint"
    checkpoint.write_bytes(lzma.decompress((STORED / "model.checkpoint.xz").read_bytes()))
    # Only a run that goes on from the checkpoint has its first points exactly.
    before = torch.load(checkpoint)["progress"]["curve"]
    flags = ["--net=line-32-1-0", "--positions=8", "--epochs=4", "--holdout=0.2", "--lr=1e-4"]
    model = tmp_path / "model.safetensors"
    main([str(STORED / "shard.safetensors"), "-o", str(model), *flags, "--device=cpu", "--resume"])

    released, today = (
        json.loads((it / "model.curve.json").read_text()) for it in (STORED, tmp_path)
    )
    assert 0 < len(before) < len(today)
    assert [point["mse"] for point in today[: len(before)]] == [point["mse"] for point in before]
    assert [point["step"] for point in today] == [point["step"] for point in released]
    # Processors and versions of PyTorch round differently.
    for figure in ("mse", "loss"):
        expected = [point[figure] for point in released[1:]]
        assert [point[figure] for point in today[1:]] == pytest.approx(expected, rel=0.01)
