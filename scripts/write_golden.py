#!/usr/bin/env python3
"""Writes PyTorch's results for the example puzzles, which the Rust networks must match.

PYTHONPATH=training scripts/write_golden.py PROGRAM
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import torch
from keymove_training import model_file
from keymove_training.batch import RATING_MEAN, RATING_SPREAD, Batch
from keymove_training.cli import read
from torch import Tensor

ROOT = Path(__file__).resolve().parents[1]
GOLDEN = ROOT / "crates/rating/tests/golden"


def rounded(values: Tensor, digits: int) -> list[float]:
    return [round(value, digits) for value in values.tolist()]


def points(standardised: Tensor) -> list[float]:
    return rounded(RATING_MEAN + RATING_SPREAD * standardised, 1)


def results(model: Path, puzzle: Batch, themes: int) -> dict[str, Any]:
    architecture, network = model_file.load(model)
    # The networks return only the mean of the moves' ratings, so the last layer is watched.
    seen: list[Tensor] = []
    head = network.get_submodule("elo" if architecture.is_paper else "head")
    head.register_forward_hook(lambda _layer, _inputs, output: seen.append(output))
    output = network.eval()(puzzle)
    by_move = seen[0].flatten(end_dim=-2)
    found = {
        "rating": points(output.rating)[0],
        "move_ratings": points(by_move[:, 0]),
        "move_weights": rounded(by_move[:, 1].softmax(0), 4),
        "move_nll": rounded(output.surprise, 4),
        "theme_logits": rounded(output.themes[0, :themes], 2),
    }
    if output.log_sd is not None:
        bare = network(puzzle.without_setup_moves(1, torch.Generator()))
        found["sd"] = rounded(RATING_SPREAD * output.log_sd.exp(), 1)[0]
        found["rating_without_setup"] = points(bare.rating)[0]
    return found


def main() -> None:
    GOLDEN.mkdir(exist_ok=True)
    table = Path(shutil.copy(ROOT / "examples/puzzles.csv", GOLDEN))
    ids = [row.partition(",")[0] for row in table.read_text(encoding="utf-8").splitlines()[1:]]
    data = read([table], sys.argv[1])
    for model in (ROOT / "models").glob("*.safetensors"):
        with (GOLDEN / f"{model.stem}.jsonl").open("w") as file, torch.no_grad():
            for at, id in enumerate(ids):
                found = results(model, data.batch(torch.tensor([at])), len(data.themes))
                print(json.dumps({"id": id, **found}, separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()
