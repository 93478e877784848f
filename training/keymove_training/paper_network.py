"""The SE-ResNet of Schütt, Huber and André (2024), with the switches of its table III."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import THEME_SLOTS, Batch, Output, bits

HIDDEN = 256
PLACES = 15
TASKS = ("move", "theme", "elo")
POOLINGS = ("weighted", "max", "first")


def convolution(inputs: int, filters: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, filters, kernel_size=3, padding=1, bias=False)


def planes(squares: Tensor) -> Tensor:
    """Twelve planes of men, four of castling rights and two for en passant (section III-A)."""
    features = bits(squares, 32).mT.float()
    en_passant = features[:, 30:31]
    flags = torch.cat([features[:, 29, [0, 7, 56, 63]], en_passant.amax(2)], 1)
    filled = flags[..., None].expand(-1, -1, 64)
    return torch.unflatten(torch.cat([features[:, :12], filled, en_passant], 1), 2, (8, 8))


class ResidualBlock(nn.Module):
    def __init__(self, filters: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = convolution(filters, filters), nn.BatchNorm2d(filters)
        self.conv2, self.bn2 = convolution(filters, filters), nn.BatchNorm2d(filters)
        self.squeeze, self.excite = nn.Linear(filters, 32), nn.Linear(32, 2 * filters)

    def forward(self, board: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(board)).relu()))
        excited = self.excite(self.squeeze(change.mean((2, 3))).relu())
        gate, shift = excited[:, :, None, None].chunk(2, dim=1)
        return functional.relu(board + gate.sigmoid() * change + shift)


class PaperNetwork(nn.Module):
    def __init__(self, filters: int, blocks: int, pooling: str, reads_entropy: bool) -> None:
        super().__init__()
        self.pooling, self.reads_entropy = pooling, reads_entropy
        self.stem, self.bn = convolution(18, filters), nn.BatchNorm2d(filters)
        self.blocks = nn.Sequential(*(ResidualBlock(filters) for _ in range(blocks)))
        self.conv = nn.ModuleDict({task: nn.Conv2d(filters, 64, 1) for task in TASKS})
        self.dense = nn.ModuleDict({task: nn.Linear(64 * 64, HIDDEN) for task in TASKS})
        self.move = nn.Linear(HIDDEN, 2 * 64)
        self.theme = nn.Linear(HIDDEN, 2 * THEME_SLOTS)
        self.elo = nn.Linear(HIDDEN + 2 * PLACES + 2 * 64, 2)

    def forward(self, batch: Batch) -> Output:
        board = self.blocks(self.bn(self.stem(planes(batch.squares))).relu())
        for_move, for_theme, for_rating = (
            self.dense[task](self.conv[task](board).flatten(1)).relu().float() for task in TASKS
        )
        with torch.autocast(board.device.type, enabled=False):
            # Equation 3, for the from-square and the to-square.
            logs = self.move(for_move).unflatten(1, (2, 64)).log_softmax(2)
            entropy = -(functional.one_hot(batch.line[:, :2], 64) * logs).flatten(1)
            # Equation 4.
            places = functional.one_hot(batch.scalars[:, :2].clamp(max=PLACES - 1), PLACES)
            inputs = [for_rating, places.flatten(1), entropy.detach() * self.reads_entropy]
            value, weight = self.elo(torch.cat(inputs, 1)).chunk(2, dim=1)
            themes, theme_weights = self.theme(for_theme).chunk(2, dim=1)
            return Output(
                rating=self._pool(value, weight, batch)[:, 0],
                themes=self._pool(themes, theme_weights.clamp(-15, 15), batch),
                surprise=(
                    entropy.sum(1)[batch.rows[:, 0]] if self.pooling == "first" else entropy.sum(1)
                ),
            )

    def _pool(self, values: Tensor, weights: Tensor, batch: Batch) -> Tensor:
        values, is_real = batch.by_puzzle(values), batch.is_real[..., None]
        if self.pooling == "first":
            return values[:, 0]
        if self.pooling == "max":
            return values.where(is_real, -1e4).amax(1)
        # Equation 1.
        return (batch.by_puzzle(weights).where(is_real, -1e4).softmax(1) * values).sum(1)
