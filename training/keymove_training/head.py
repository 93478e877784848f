"""The head on the line networks. Its names and constants are those that `crates/rating` reads."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import model_file

FACTS, FIGURES, EMBEDDING = 8, 8, 256
# Places among the facts, and among each network's figures.
IS_SMALL, LOG_MOVES = 0, 4
RATING, LOG_SD = 0, 2
# The large network's share of the rating that a head starts from.
LARGE_SHARE = 0.75
# Corrections are small, so the hidden layer's outputs are learnt at three times their size.
GAIN = 1 / 3
# A fact or a figure says more than one value of an embedding, and is scaled up to match.
EMPHASIS = 3.0
# The shares of games' puzzles that are nearer than where the textbook branch is first heard, and
# than where it takes over and a puzzle is marked as unlike them.
NEARER = (0.99, 0.999)


def start(network: int) -> int:
    """Where a network's figures start among the inputs. The small network is number 0."""
    return FACTS + network * (FIGURES + EMBEDDING)


def is_embedding(inputs: int) -> Tensor:
    places = torch.arange(inputs) - FACTS
    return (places >= 0) & (places % (FIGURES + EMBEDDING) >= FIGURES)


class Branch(nn.Module):
    """Gives a standardised rating and the log of its deviation. Only its hidden path learns."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.hidden, self.output = nn.Linear(inputs, width), nn.Linear(width, 2)
        self.direct = nn.Linear(inputs, 2).requires_grad_(False)
        for weights in (*self.output.parameters(), *self.direct.parameters()):
            nn.init.zeros_(weights)

    def forward(self, rows: Tensor) -> Tensor:
        blurred = functional.dropout(rows, 0.3, self.training)
        hidden = self.hidden(blurred.where(is_embedding(rows.shape[1]), rows)).relu()
        change: Tensor = self.output(functional.dropout(hidden, 0.4, self.training))
        return torch.add(self.direct(rows), change, alpha=GAIN)


class Head(nn.Module):
    means: Tensor
    scales: Tensor
    distances: Tensor
    unsure_from: Tensor

    def __init__(self, networks: int, width: int, usual: Tensor) -> None:
        """It starts as a blend of the networks. `usual` are the inputs of puzzles from games."""
        super().__init__()
        self.networks, inputs = networks, start(networks)
        self.games, self.textbook = Branch(inputs, width), Branch(inputs, width)
        self.whitening = nn.Linear(inputs, networks * EMBEDDING).requires_grad_(False)
        self.register_buffer("means", usual[:, :inputs].mean(0))
        emphasis = torch.where(is_embedding(inputs), 1.0, EMPHASIS)
        self.register_buffer("scales", emphasis / (usual[:, :inputs].std(0) + 0.01))
        self.register_buffer("unsure_from", torch.tensor([100.0]))
        shares = [1.0] if networks == 1 else [1 - LARGE_SHARE, LARGE_SHARE]
        for network, share in enumerate(shares):
            for slot, figure in enumerate((RATING, LOG_SD)):
                at = start(network) + figure
                self.games.direct.weight[slot, at] = share / self.scales[at]
                for branch in (self.games, self.textbook):
                    branch.direct.bias[slot] += share * self.means[at]
        self._measure_distances(self.standardised(usual))

    def _measure_distances(self, rows: Tensor) -> None:
        columns = is_embedding(rows.shape[1]).nonzero()[:, 0]
        # Directions in which nothing varies would otherwise count without limit.
        covariance = rows[:, columns].T.cov().double() + 0.01 * torch.eye(len(columns))
        self.whitening.weight.zero_()[:, columns] = (
            torch.linalg.cholesky(covariance).inverse().float()
        )
        self.whitening.bias.zero_()
        near, far = self.distance(rows).quantile(torch.tensor(NEARER))
        # In a small sample, one puzzle may be both.
        self.register_buffer("distances", torch.stack([near, far.maximum(1.01 * near)]))

    def standardised(self, inputs: Tensor) -> Tensor:
        return (inputs[:, : len(self.means)] - self.means) * self.scales

    def distance(self, rows: Tensor) -> Tensor:
        whitened: Tensor = self.whitening(rows)
        return whitened.square().mean(1)

    def textbook_share(self, inputs: Tensor) -> Tensor:
        near, far = self.distances
        strangeness: Tensor = (self.distance(self.standardised(inputs)) - near) / (far - near)
        return inputs[:, IS_SMALL] * strangeness.clamp(0, 1)

    @torch.no_grad()
    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The standardised rating and its deviation, as Keymove gives them."""
        rows, share = self.standardised(inputs), self.textbook_share(inputs)[:, None]
        rating, log_sd = torch.lerp(self.games(rows), self.textbook(rows), share).unbind(1)
        widening = (self.distance(rows) / self.distances[0]).clamp(min=1).sqrt()
        return rating, log_sd.exp() * widening

    def save(self, folder: Path, encoder: str) -> None:
        name = f"head-{self.networks}-{self.games.hidden.out_features}"
        tensors = {
            # The direct path carries the whole rating, which half precision would round.
            key: (tensor * GAIN if ".output." in key else tensor).to(
                torch.float16 if tensor.numel() > 10_000 else torch.float32
            )
            for key, tensor in self.state_dict().items()
        }
        model_file.write(folder / f"{name}.safetensors", tensors, name, encoder)
