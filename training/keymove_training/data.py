"""The shards that `keymove encode` writes, held in memory and dealt into batches."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor

from .batch import Batch

FORMAT = "1"
# A collection that was filtered by theme lacks puzzles that have only these.
COMMON_THEMES = frozenset(
    {"advantage", "crushing", "defensiveMove", "discoveredAttack", "endgame", "fork"}
    | {"kingsideAttack", "long", "mate", "mateIn1", "mateIn2", "middlegame", "oneMove"}
    | {"opening", "pin", "sacrifice", "short", "veryLong"}
)


class TrainingError(Exception):
    """Something that the user has to put right."""


def _runs(starts: Tensor, counts: Tensor) -> Tensor:
    """Each run's indices as a row, padded with -1."""
    steps = torch.arange(int(counts.max()))
    return (starts[:, None] + steps).where(steps < counts[:, None], -1)


@dataclass
class Puzzles:
    tensors: dict[str, Tensor]
    themes: list[str]
    encoder: str

    def __post_init__(self) -> None:
        self.lengths = self.tensors["lengths"].long()
        self.legal_counts = self.tensors["legal_counts"].long()
        self.starts = self.lengths.cumsum(0) - self.lengths
        self.legal_starts = self.legal_counts.cumsum(0) - self.legal_counts
        self.weights = torch.ones(len(self))

    @classmethod
    def load(cls, paths: list[Path]) -> "Puzzles":
        """Reads shards, and folders of them."""
        files = [
            file
            for path in paths
            for file in (sorted(path.glob("*.safetensors")) if path.is_dir() else [path])
        ]
        if not files:
            raise TrainingError(f"{paths[0]} holds no shards")
        parts: dict[str, list[Tensor]] = {}
        encoders = set()
        for file in files:
            with safe_open(file, "pt") as shard:
                about = shard.metadata() or {}
                if about.get("format") != FORMAT or "themes" not in about:
                    raise TrainingError(f"{file} is not a shard of format {FORMAT}")
                encoders.add(about["encoder"])
                for name in shard.keys():  # noqa: SIM118 (it is no dict)
                    parts.setdefault(name, []).append(shard.get_tensor(name))
        if len(encoders) > 1:
            raise TrainingError("the shards come from different encoders")
        tensors = {name: torch.cat(parts.pop(name)) for name in list(parts)}
        return cls(tensors, about["themes"].split(), encoders.pop())

    def __len__(self) -> int:
        return len(self.lengths)

    def kinds(self) -> Tensor:
        """For each puzzle, its band of rating and whether it has a rare theme, as one number."""
        rare = sum(1 << at for at, name in enumerate(self.themes) if name not in COMMON_THEMES)
        band = (self.tensors["rating"].nan_to_num(1500) // 300).clamp(2, 9).long()
        return 2 * band + (self.tensors["themes"] & rare != 0)

    def reweigh_like(self, fair: "Puzzles") -> None:
        """Weighs each kind of puzzle as often as it occurs in a fair sample."""
        kinds = self.kinds()
        have, want = (one.bincount(minlength=20) / len(one) for one in (kinds, fair.kinds()))
        self.weights = want[kinds] / have[kinds]

    def deal(self, puzzles: Tensor, positions: int) -> list[Tensor]:
        """Cuts `puzzles`, in their order, into batches of about so many positions."""
        numbers = (self.lengths[puzzles].cumsum(0) - 1) // positions
        return list(puzzles.split(numbers.unique_consecutive(return_counts=True)[1].tolist()))

    def batch(self, puzzles: Tensor) -> Batch:
        lengths = self.lengths[puzzles]
        stored = _runs(self.starts[puzzles], lengths)
        at = stored[stored >= 0]
        moves = _runs(self.legal_starts[at], self.legal_counts[at])
        return Batch(
            squares=self.tensors["squares"][at],
            attacks=self.tensors["attacks"][at],
            legal=self.tensors["legal"][moves].long().where(moves >= 0, -1),
            line=self.tensors["line"][at].long(),
            scalars=self.tensors["scalars"][at].long(),
            rows=_runs(lengths.cumsum(0) - lengths, lengths),
            rating=self.tensors["rating"][puzzles],
            deviation=self.tensors["deviation"][puzzles],
            themes=self.tensors["themes"][puzzles],
            weight=self.weights[puzzles],
        )
