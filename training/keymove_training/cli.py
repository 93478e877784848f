"""From a Lichess CSV to a model file."""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import fields, replace
from pathlib import Path

import torch
from safetensors import SafetensorError

from . import model_file
from .data import Puzzles, TrainingError
from .model_file import Architecture
from .paper_network import POOLINGS
from .recipe import PAPER, Recipe
from .trainer import AT_ONCE, Team, Trainer

# The paper's table III: the filters' factor, move prediction, its cross-entropy, pooling.
ABLATION = (
    (1, False, False, "first"),
    (1, True, False, "first"),
    (1, True, True, "first"),
    (1, True, True, "max"),
    (2, True, True, "max"),
    (2, True, True, "weighted"),
)


def parser() -> argparse.ArgumentParser:
    cli = argparse.ArgumentParser("keymove-train", description="Trains a rating network.")
    add = cli.add_argument
    add("inputs", nargs="+", type=Path, help="rated puzzles, or shards from `keymove encode`")
    add("-o", "--output", type=Path, required=True, help="the model file, for `keymove --model`")
    add("--valid", type=Path, help="puzzles to validate on (default: some are held out)")
    add("--reweigh", action="store_true", help="weigh kinds of puzzle as often as --valid has them")
    add("--net", default="line-192-7-3", help="line-WIDTH-BLIND-INFORMED or paper-FILTERS-BLOCKS")
    add("--init", type=Path, help="fine-tune this model, in place of a new --net")
    add("--teacher", type=Path, help="distil this model")
    add("--seed", type=int, default=0)
    add("--device", choices=("cpu", "cuda"), help="(default: CUDA if there is one)")
    add("--at-once", type=int, help="positions in memory; a batch goes in parts")
    add("--keymove", default="keymove", help="the program that encodes the puzzles")

    add = cli.add_argument_group(
        "the recipe; each default depends on the architecture"
    ).add_argument
    add("--epochs", type=float)
    add("--learning-rate", "--lr", type=float)
    add("--weight-decay", type=float)
    add("--positions", type=int, help="in a batch, over all the processes")
    add("--mirror", type=float, help="the share of batches that are mirrored")
    add("--patience", type=int, help="stop after so many epochs without gain")
    add("--holdout", type=float, help="the share of puzzles to validate on, without --valid")
    add("--distill", type=float, help="the teacher's share of each target")

    add = cli.add_argument_group("the paper's switches").add_argument
    add("--pooling", choices=POOLINGS, default="weighted")
    add("--no-move-prediction", action="store_true", help="it implies --no-move-ce")
    add("--no-move-ce", action="store_true", help="do not feed the move's cross-entropy in")
    add("--ablation-row", type=int, choices=range(1, 7), help="all the switches of one row")
    add(
        "--ablation-size",
        nargs=2,
        type=int,
        default=(64, 6),
        metavar=("FILTERS", "BLOCKS"),
        help="of its first four rows; the last two have twice the filters (default: 64 6)",
    )

    add = cli.add_argument_group("pausing").add_argument
    add("--looks", type=int, default=1, help="validations and checkpoints in each epoch")
    add("--max-time", type=float, metavar="SECONDS", help="pause after this long")
    add("--stop-after", type=int, metavar="STEP", help="pause at this step")
    add("--resume", action="store_true", help="go on from the checkpoint beside the output")
    return cli


def read(paths: list[Path], keymove: str, *flags: str) -> Puzzles:
    """Puzzles are encoded by Keymove itself, so that training sees what inference will."""
    shards = [path for path in paths if path.is_dir() or path.suffix == ".safetensors"]
    others = [path for path in paths if path not in shards]
    with tempfile.TemporaryDirectory() as folder:
        if others:
            # Status 1 means that some rows were bad, and it has named them.
            encoding = subprocess.run([keymove, "encode", *others, *flags, "-o", folder])
            if encoding.returncode not in (0, 1):
                raise TrainingError("the puzzles cannot be encoded")
            shards.append(Path(folder))
        return Puzzles.load(shards)


def prepare(args: argparse.Namespace, team: Team) -> Trainer:
    if args.ablation_row:
        factor, predicts, reads_ce, args.pooling = ABLATION[args.ablation_row - 1]
        filters, blocks = args.ablation_size
        args.net = f"paper-{factor * filters}-{blocks}"
        args.no_move_prediction, args.no_move_ce = not predicts, not reads_ce
    if args.output.resolve() in [path.resolve() for path in (args.init, args.teacher) if path]:
        raise TrainingError(f"{args.output} is an input, and is not overwritten")
    if args.reweigh and not args.valid:
        raise TrainingError("--reweigh needs --valid")
    torch.manual_seed(args.seed)
    if args.init:
        architecture, network = model_file.load(args.init)
    else:
        reads_ce = not (args.no_move_ce or args.no_move_prediction)
        architecture = Architecture(args.net, args.pooling, reads_ce)
        network = architecture.build()
    if not architecture.is_paper and architecture != Architecture(architecture.name):
        raise TrainingError("the paper's switches go with --net paper-FILTERS-BLOCKS")

    recipe = PAPER if architecture.is_paper else Recipe()
    if args.init:
        recipe = replace(recipe, learning_rate=recipe.learning_rate / 10, epochs=2)
    if args.no_move_prediction:
        recipe = replace(recipe, move_loss=0)
    given = {one.name: getattr(args, one.name, None) for one in fields(Recipe)}
    recipe = replace(recipe, **{name: value for name, value in given.items() if value is not None})

    data = read(args.inputs, args.keymove)
    if "head_inputs" in data.tensors:
        raise TrainingError("shards from `keymove encode --for-head` are for keymove-train-head")
    if not args.teacher and not data.tensors["rating"].isfinite().any():
        raise TrainingError("no puzzle has a Rating")
    order = torch.randperm(len(data), generator=torch.Generator().manual_seed(args.seed))
    held_out = 0 if args.valid else max(1, round(recipe.holdout * len(data)))
    valid = data, order[:held_out]
    if args.valid:
        fair = read([args.valid], args.keymove)
        valid = fair, torch.arange(len(fair))
    if args.reweigh:
        data.reweigh_like(valid[0])
    teacher = model_file.load(args.teacher)[1].to(team.device).eval() if args.teacher else None
    # Batch norm sees a difference between a batch and its parts.
    usual = PAPER.positions if architecture.is_paper else AT_ONCE
    train, at_once = (data, order[held_out:]), max(1, args.at_once or usual)
    return Trainer(
        architecture, network, recipe, team, args.seed, args.output, train, valid, teacher, at_once
    )


def main(words: list[str] | None = None) -> None:
    args = parser().parse_args(words)
    try:
        trainer = prepare(args, Team.join(args.device))
        if args.resume:
            trainer.resume()
        is_over = trainer.run(max(1, args.looks), args.stop_after, args.max_time)
    except (TrainingError, OSError, SafetensorError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("interrupted: --resume goes on from the last checkpoint", file=sys.stderr)
        sys.exit(130)
    if trainer.team.rank == 0:
        best = f"{args.output} has a validation MSE of {trainer.progress.best_mse:,.0f}"
        print(best if is_over else f"{best}; the run is paused, and --resume goes on")
    if torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
