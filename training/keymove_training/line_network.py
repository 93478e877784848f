"""The line network. Its names and constants are those that `crates/rating` reads."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batch import THEME_SLOTS, Batch, Output, bits

HEAD = 32
SUMMARY = 256
PLACES = 8
FACTS = 24
# Some weights are stored at a quarter of their size, which makes them learn faster.
GAIN = 4.0
SCALAR_SCALES = (4, 4, 32, 4, 4, 2, 1, 5, 1, 1, 16, 5, 1, 1, 10, 10)
SCALAR_CENTRES = (0,) * 14 + (64, 64)


def norm(width: int) -> nn.RMSNorm:
    return nn.RMSNorm(width, eps=1e-5)


class Block(nn.Module):
    """Attention, then a feed-forward layer. It starts as the identity."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm1, self.norm2 = norm(width), norm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)
        self.up = nn.Linear(width, 2 * width, bias=False)
        self.down = nn.Linear(2 * width, width, bias=False)
        for last in (self.out, self.down):
            nn.init.zeros_(last.weight)

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        parts = self.qkv(self.norm1(tokens)).chunk(3, dim=-1)
        query, key, value = (part.unflatten(-1, (-1, HEAD)).transpose(1, 2) for part in parts)
        bias = bias.to(query.dtype) if bias.is_floating_point() else bias
        mixed = functional.scaled_dot_product_attention(query, key, value, bias)
        tokens = tokens + self.out(mixed.transpose(1, 2).flatten(2))
        changed: Tensor = self.down(self.up(self.norm2(tokens)).relu().square())
        return tokens + changed


class BoardBlock(Block):
    """A block over the squares, biased by where they lie and by who attacks whom."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        heads = width // HEAD
        self.offset = nn.Parameter(0.1 * torch.randn(heads, 15 * 15))
        self.edge = nn.Parameter(functional.one_hot(torch.arange(heads) % 2, 2).float())

    def forward(self, tokens: Tensor, attacks: Tensor) -> Tensor:
        square = torch.arange(64, device=tokens.device)
        place = square // 8 * 15 + square % 8
        geometry = self.offset[:, place[None, :] - place[:, None] + 7 * 15 + 7]
        outward, inward = self.edge[:, :, None, None].unbind(1)
        edges = outward * attacks[:, None] + inward * attacks.mT[:, None]
        return super().forward(tokens, GAIN * (geometry + edges))


class Policy(nn.Module):
    """Guesses the move. Later layers read the guess, but cannot steer it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = norm(width)
        self.proj = nn.Linear(width, 2 * HEAD)

    def forward(self, board: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The surprise, four figures of the guess, and its mass from and to each square."""
        origins, targets = self.proj(self.norm(board)).split(HEAD, dim=-1)
        moves = batch.legal.clamp(min=0)
        scores = (origins @ targets.mT).flatten(1).gather(1, moves).float() / HEAD**0.5
        logs = scores.where(batch.legal >= 0, -1e4).log_softmax(1)
        is_solution = batch.legal == (64 * batch.line[:, 0] + batch.line[:, 1])[:, None]
        surprise = -logs.where(is_solution, 0).sum(1)

        logs, known = logs.detach(), surprise.detach()
        chances = logs.exp()
        entropy, likeliest_wrong = -(chances * logs).sum(1), chances.where(~is_solution, 0).amax(1)
        figures = torch.stack([known / 2, (-known).exp(), entropy, likeliest_wrong], 1)
        empty = chances.new_zeros(len(moves), 64)
        mass = [empty.scatter_add(1, end, chances) for end in (moves // 64, moves % 64)]
        return surprise, figures, torch.stack(mass, 2)


class LineNetwork(nn.Module):
    def __init__(self, width: int, blind: int, informed: int) -> None:
        super().__init__()
        self.embed = nn.Linear(32, width)
        self.square = nn.Parameter(0.1 * torch.randn(64, width))
        self.blind = nn.ModuleList(BoardBlock(width) for _ in range(blind))
        self.glance, self.policy = Policy(width), Policy(width)
        self.marks = nn.Linear(10, width, bias=False)
        self.context = nn.Linear(FACTS, width)
        self.informed = nn.ModuleList(BoardBlock(width) for _ in range(informed))
        self.norm = norm(width)
        self.readout, self.facts = nn.Linear(3 * width, SUMMARY), nn.Linear(FACTS, SUMMARY)
        self.index = nn.Parameter(torch.zeros(PLACES, SUMMARY))
        self.left = nn.Parameter(torch.zeros(PLACES, SUMMARY))
        self.line = nn.ModuleList(Block(SUMMARY) for _ in range(2))
        self.final = norm(SUMMARY)
        self.head = nn.Linear(SUMMARY, 3 + THEME_SLOTS)

    def forward(self, batch: Batch) -> Output:
        board = self.embed(bits(batch.squares, 32).float()) + self.square
        attacks = bits(batch.attacks, 64).float()
        first, *others = self.blind
        board = first(board, attacks)
        glance_surprise, glance_figures, glance_mass = self.glance(board, batch)
        for block in others:
            board = block(board, attacks)
        surprise, figures, mass = self.policy(board, batch)

        centres, scales = (batch.scalars.new_tensor(row) for row in (SCALAR_CENTRES, SCALAR_SCALES))
        facts = torch.cat([(batch.scalars - centres) / scales, glance_figures, figures], 1)
        ends = functional.one_hot(batch.line, 65)[..., :64].mT.float()
        marks = self.marks(torch.cat([ends, glance_mass, mass], 2))
        board = board + GAIN * marks + self.context(facts)[:, None]
        for block in self.informed:
            board = block(board, attacks)

        board = self.norm(board)
        pooled = torch.cat([board.mean(1), (ends[..., :2].mT @ board).flatten(1)], 1)
        before, after = batch.scalars[:, :2].clamp(max=PLACES - 1).unbind(1)
        summary = self.readout(pooled) + self.facts(facts) + self.index[before] + self.left[after]
        rating, log_sd, themes = self._join(batch.by_puzzle(summary), batch.is_real)
        return Output(rating, themes, surprise, glance_surprise, log_sd)

    def _join(self, summaries: Tensor, is_real: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        for block in self.line:
            summaries = block(summaries, is_real[:, None, None, :])
        # Half precision would round a rating by several points.
        with torch.autocast(summaries.device.type, enabled=False):
            slots = self.head(self.final(summaries.float()))
            weights = slots[..., 1].where(is_real, -1e4).softmax(1)
            means = (slots * is_real[..., None]).sum(1) / is_real.sum(1, keepdim=True)
            return (weights * slots[..., 0]).sum(1), means[:, 2] - 1, means[:, 3:]
