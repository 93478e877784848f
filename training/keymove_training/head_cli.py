"""From rated puzzles to the two heads."""

import argparse
import json
import sys
from pathlib import Path

import torch
from safetensors import SafetensorError

from .cli import read
from .data import TrainingError
from .head import LOG_SD, RATING, start
from .head_fit import EASY, Estimates, Rows, cross_validated, trained, with_advice


def parser() -> argparse.ArgumentParser:
    cli = argparse.ArgumentParser(
        "keymove-train-head",
        description="Trains the heads on the built-in networks, and prints their errors as JSON. "
        "Each input is rated puzzles, or shards from `keymove encode --for-head`.",
    )
    add = cli.add_argument
    add("inputs", nargs="+", type=Path, help="the puzzles to train on")
    add("--thin", type=Path, required=True, help="the puzzles to thin, or shards made with --thin")
    add("--adapt", type=Path, required=True, help="the puzzles whose ratings are to be matched")
    add("-o", "--output", type=Path, required=True, help="the folder for the two model files")
    add("--width", type=int, default=256, choices=range(32, 1025, 32), metavar="N")
    add("--folds", type=int, default=10, choices=range(2, 21), metavar="N")
    add("--seed", type=int, default=0)
    add("--keymove", default="keymove", help="the program that encodes the puzzles")
    return cli


def train(args: argparse.Namespace) -> dict[str, dict[str, float]]:
    puzzles = read(args.inputs, args.keymove, "--for-head")
    games, newer = Rows.of(puzzles), Rows.of(read([args.adapt], args.keymove, "--for-head"))
    thinned = Rows.of(read([args.thin], args.keymove, "--for-head", "--thin"))
    is_held = torch.arange(len(thinned)) % 10 == 0
    args.output.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    (fast, own), (default, best) = (
        cross_validated(trained(networks, args.width, games, thinned[~is_held]), newer, args.folds)
        for networks in (1, 2)
    )
    report = {
        "default": best.figures(newer.rating),
        "fast": with_advice(fast, own, best, newer).figures(newer.rating),
        "fast, never asking": own.figures(newer.rating),
    }
    easy = is_held & (thinned.rating < EASY)
    for name, held in {"thinned": thinned[is_held], "thinned and easy": thinned[easy]}.items():
        rating, log_sd = (held.inputs[:, start(1) + figure] for figure in (RATING, LOG_SD))
        report[f"{name}, the large network"] = Estimates(rating, log_sd.exp()).figures(held.rating)
        report[f"{name}, default"] = Estimates(*default(held.inputs)).figures(held.rating)
    for head in (fast, default):
        head.save(args.output, puzzles.encoder)
    return report


def main(words: list[str] | None = None) -> None:
    try:
        print(json.dumps(train(parser().parse_args(words)), indent=1))
    except (TrainingError, OSError, SafetensorError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
