"""The training loop, on one device or several."""

import math
import os
import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, cast

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from . import model_file
from .batch import RATING_MEAN, RATING_SPREAD
from .curve import Point, draw
from .data import Puzzles, TrainingError
from .model_file import Architecture
from .recipe import Recipe

CHECKPOINT_FORMAT = 1
AT_ONCE = 256


@dataclass(frozen=True)
class Team:
    """This process's place among those that torchrun started."""

    device: torch.device
    rank: int = 0
    size: int = 1

    @classmethod
    def join(cls, device: str | None) -> "Team":
        kind = device or ("cuda" if torch.cuda.is_available() else "cpu")
        if kind == "cuda" and not torch.cuda.is_available():
            raise TrainingError("this PyTorch finds no CUDA device")
        if kind == "cuda":
            torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
        if "RANK" not in os.environ:
            return cls(torch.device(kind))
        distributed.init_process_group("nccl" if kind == "cuda" else "gloo")
        return cls(torch.device(kind), distributed.get_rank(), distributed.get_world_size())

    def total(self, *values: float) -> list[float]:
        sums = torch.tensor(values, dtype=torch.float64, device=self.device)
        if self.size > 1:
            distributed.all_reduce(sums)
        return sums.tolist()

    def precision(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.device.type == "cuda")


@dataclass
class Progress:
    step: int = 0
    epoch: int = 0
    step_in_epoch: int = 0
    best_mse: float = math.inf
    best_epoch: int = 0
    curve: list[Point] = field(default_factory=list)


@dataclass
class Trainer:
    architecture: Architecture
    network: nn.Module
    recipe: Recipe
    team: Team
    seed: int
    output: Path
    train: tuple[Puzzles, Tensor]
    valid: tuple[Puzzles, Tensor]
    teacher: nn.Module | None = None
    at_once: int = AT_ONCE
    """The positions that a process holds in memory. A larger batch adds up its parts' gradients."""

    def __post_init__(self) -> None:
        self.network.to(self.team.device)
        self.optimisers = self.recipe.optimisers(self.network)
        self.rates = [optimiser.param_groups[0]["lr"] for optimiser in self.optimisers]
        self.progress = Progress()
        self.checkpoint = self.output.with_suffix(".checkpoint")

    def _batches(self, epoch: int) -> list[Tensor]:
        """This process's batches. All have equally many, so that none waits for ever."""
        (data, puzzles), team = self.train, self.team
        dice = torch.Generator().manual_seed(hash((self.seed, epoch)))
        shuffled = puzzles[torch.randperm(len(puzzles), generator=dice)]
        batches = data.deal(shuffled, max(1, self.recipe.positions // team.size))
        if len(batches) < team.size:
            raise TrainingError("there are too few puzzles to train on")
        return batches[team.rank :: team.size][: len(batches) // team.size]

    def _describe(self) -> dict[str, Any]:
        sizes = {"puzzles": len(self.train[1]), "processes": self.team.size, "seed": self.seed}
        return asdict(self.architecture) | asdict(self.recipe) | sizes

    def resume(self) -> None:
        saved = torch.load(self.checkpoint, map_location="cpu")
        if saved["format"] != CHECKPOINT_FORMAT:
            raise TrainingError(f"{self.checkpoint} has format {saved['format']}")
        changed = [name for name, value in self._describe().items() if saved["run"][name] != value]
        if changed:
            raise TrainingError(f"{self.checkpoint} is of a run with other {', '.join(changed)}")
        self.network.load_state_dict(saved["network"])
        for optimiser, state in zip(self.optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        self.progress = Progress(**saved["progress"])

    def _save_checkpoint(self) -> None:
        if self.team.rank > 0:
            return
        partial = self.output.with_suffix(".checkpoint.partial")
        state = {
            "format": CHECKPOINT_FORMAT,
            "run": self._describe(),
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
            "progress": asdict(self.progress),
        }
        torch.save(state, partial)
        partial.replace(self.checkpoint)

    @torch.no_grad()
    def validate(self) -> float:
        """The mean squared error, in rating points."""
        (data, puzzles), team = self.valid, self.team
        self.network.eval()
        if team.size > 1:
            for statistics in self.network.buffers():
                distributed.broadcast(statistics, 0)
        squares = count = 0.0
        for some in data.deal(puzzles, min(self.recipe.positions, self.at_once))[
            team.rank :: team.size
        ]:
            batch = data.batch(some).to(team.device)
            with team.precision():
                rating = RATING_MEAN + RATING_SPREAD * self.network(batch).rating
            errors = (rating - batch.rating)[batch.rating.isfinite()]
            squares, count = squares + float(errors.square().sum()), count + len(errors)
        self.network.train()
        squares, count = team.total(squares, count)
        if count == 0:
            raise TrainingError("no validation puzzle has a rating")
        return squares / count

    def _step(self, model: nn.Module, puzzles: Tensor, done: float) -> Tensor:
        step, team = self.progress.step, self.team
        dice = torch.Generator().manual_seed(hash((self.seed, step, team.rank)))
        batch = self.recipe.augmented(self.train[0].batch(puzzles).to(team.device), done, dice)
        parts, loss = batch.parts(self.at_once), torch.zeros((), device=team.device)
        for part in parts:
            # The processes pool their gradients once, however many parts each has.
            waits = isinstance(model, DistributedDataParallel) and part is not parts[-1]
            with cast(DistributedDataParallel, model).no_sync() if waits else nullcontext():
                with team.precision():
                    with torch.no_grad():
                        lesson = self.teacher(part) if self.teacher else None
                    output = model(part)
                share = self.recipe.loss(output, part, lesson, batch)
                share.backward()
            loss += share.detach()
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser, rate in zip(self.optimisers, self.rates, strict=True):
            optimiser.param_groups[0]["lr"] = rate * self.recipe.pace(step, done)
            optimiser.step()
            optimiser.zero_grad()
        return loss

    def _record(self, epochs: float, losses: list[Tensor]) -> None:
        """Validates, and keeps the model if it is the best so far."""
        progress, mse = self.progress, self.validate()
        loss = float(torch.stack(losses).mean()) if losses else None
        progress.curve.append(Point(step=progress.step, epochs=epochs, loss=loss, mse=mse))
        is_best = mse < progress.best_mse
        if is_best:
            progress.best_mse, progress.best_epoch = mse, math.ceil(epochs)
        if self.team.rank == 0:
            if is_best:
                model_file.save(self.output, self.architecture, self.network, self.train[0].encoder)
            draw(progress.curve, self.output)
            tqdm.write(f"epoch {epochs:.2f}: validation MSE {mse:,.0f}" + " (best)" * is_best)
        self._save_checkpoint()

    def run(self, looks: int, stop_after: int | None, max_time: float | None) -> bool:
        """Validates `looks` times an epoch. Says whether the run is over, and not only paused."""
        recipe, progress = self.recipe, self.progress
        model = DistributedDataParallel(self.network) if self.team.size > 1 else self.network
        per_epoch = len(self._batches(0))
        total, start = math.ceil(recipe.epochs * per_epoch), time.monotonic()
        if progress.step == 0:
            self._record(0, [])
        hidden = True if self.team.rank > 0 else None
        with tqdm(total=total, initial=progress.step, unit="step", disable=hidden) as bar:
            losses: list[Tensor] = []
            while not recipe.patience or progress.epoch - progress.best_epoch < recipe.patience:
                batches = self._batches(progress.epoch)
                if progress.step >= total:
                    break
                for at in range(progress.step_in_epoch, len(batches)):
                    losses.append(self._step(model, batches[at], progress.step / total))
                    bar.update()
                    epochs = progress.epoch + (at + 1) / len(batches)
                    progress.step += 1
                    progress.epoch, progress.step_in_epoch = int(epochs), (at + 1) % len(batches)
                    is_look = (at + 1) * looks // len(batches) > at * looks // len(batches)
                    if is_look or progress.step >= total:
                        self._record(epochs, losses)
                        losses = []
                    if progress.step >= total:
                        return True
                    is_late = max_time and self.team.total(time.monotonic() - start > max_time)[0]
                    if is_late or progress.step == stop_after:
                        self._save_checkpoint()
                        return False
        return True
