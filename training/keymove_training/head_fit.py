"""Training a head, adapting it to newer ratings, and measuring that by cross-validation."""

import copy
from dataclasses import dataclass

import torch
from torch import Tensor

from .batch import RATING_MEAN, RATING_SPREAD
from .data import Puzzles, TrainingError
from .head import FACTS, LOG_MOVES, RATING, Branch, Head, start

BATCH = 512
# A learning rate and a weight decay.
GENTLY, BRISKLY = (6e-4, 3.0), (2e-3, 1.0)
EASY = (1200 - RATING_MEAN) / RATING_SPREAD
# Four errors in five of a normal distribution are within so many deviations.
REACH_OF_80 = 1.2815515655
# The large network's share of each target, when a head on the small one learns.
DISTILL = 0.5
# The share of the positions that the fast model hands to the default.
HANDED_ON = 0.06


@dataclass(frozen=True)
class Rows:
    """One row for each puzzle. Ratings are standardised."""

    inputs: Tensor
    rating: Tensor
    trust: Tensor

    @classmethod
    def of(cls, puzzles: Puzzles) -> "Rows":
        if "head_inputs" not in puzzles.tensors:
            raise TrainingError("a head learns from the shards of `keymove encode --for-head`")
        rating = (puzzles.tensors["rating"] - RATING_MEAN) / RATING_SPREAD
        # An unsettled rating says less. 170 is a usual error, and 80 a settled one's deviation.
        deviation = puzzles.tensors["deviation"].nan_to_num(0).clamp(min=80)
        trust = (170**2 + 80**2) / (170**2 + deviation.square())
        rated = cls(puzzles.tensors["head_inputs"], rating, trust)[rating.isfinite()]
        if len(rated) < 20:
            raise TrainingError("there are too few puzzles with a Rating")
        return rated

    def __getitem__(self, chosen: Tensor) -> "Rows":
        return Rows(self.inputs[chosen], self.rating[chosen], self.trust[chosen])

    def __add__(self, other: "Rows") -> "Rows":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Rows(*(torch.cat(pair) for pair in pairs))

    def __len__(self) -> int:
        return len(self.rating)


@dataclass(frozen=True)
class Estimates:
    """Standardised ratings, with their deviations."""

    rating: Tensor
    sd: Tensor

    def sd_factor(self, known: Tensor) -> Tensor:
        """What makes the 80% intervals hold four of the known ratings in five."""
        return ((self.rating - known).abs() / self.sd).quantile(0.8) / REACH_OF_80

    def figures(self, known: Tensor) -> dict[str, float]:
        errors = RATING_SPREAD * (self.rating - known)
        ranks = torch.stack([values.argsort().argsort() for values in (self.rating, known)])
        figures = {
            "mse": errors.square().mean(),
            "mae": errors.abs().mean(),
            "mean_error": errors.mean(),
            "rank_correlation": ranks.double().corrcoef()[0, 1],
            "coverage_80": (errors.abs() <= REACH_OF_80 * RATING_SPREAD * self.sd).float().mean(),
        }
        return {"count": len(known)} | {name: round(float(x), 3) for name, x in figures.items()}


def learn(head: Head, branch: Branch, rows: Rows, epochs: int, rate: float, decay: float) -> None:
    if len(rows) == 0:
        return
    inputs = head.standardised(rows.inputs)
    batches = torch.cat([torch.randperm(len(rows)) for _ in range(epochs)]).split(BATCH)
    learnt = [weights for weights in branch.parameters() if weights.requires_grad]
    optimiser = torch.optim.AdamW(learnt, weight_decay=decay, fused=True)
    branch.train()
    for step, batch in enumerate(batches):
        pace = min(20 * (step + 1), len(batches) - step) / len(batches)
        optimiser.param_groups[0]["lr"] = rate * pace
        rating, log_sd = branch(inputs[batch]).unbind(1)
        squared = (rating - rows.rating[batch]).square()
        unlikelihood = log_sd + squared.detach() / (2 * (2 * log_sd).exp())
        optimiser.zero_grad()
        (rows.trust[batch] * squared + 0.02 * unlikelihood).mean().backward()
        optimiser.step()
    branch.eval()


def textbook_lessons(head: Head, games: Rows, thinned: Rows) -> Rows:
    # One move is hard only for what else is on the board, so thinning makes a hard one easier.
    keeps_rating = (thinned.inputs[:, LOG_MOVES] > 0) | (thinned.rating < EASY)
    # Real puzzles that the branch will be heard on show it that not all of them are easy.
    lessons = thinned[keeps_rating] + games
    lessons = lessons[head.textbook_share(lessons.inputs) > 0]
    # Far from games, a network may make anything of a single move. So each of those comes again,
    # with its own facts and rating, and the networks' view of another puzzle.
    again = lessons[lessons.inputs[:, LOG_MOVES] == 0]
    again.inputs[:, FACTS:] = lessons.inputs[torch.randperm(len(lessons))[: len(again)], FACTS:]
    return lessons + again


def trained(networks: int, width: int, games: Rows, thinned: Rows) -> Head:
    head = Head(networks, width, games.inputs).eval()
    # The large network knows its training rows by heart, and they would teach a head to trust it
    # too far. So they teach only the small network's head, together with the large one's ratings.
    if networks == 1:
        taught = games.rating.lerp(games.inputs[:, start(1) + RATING], DISTILL)
        learn(head, head.games, Rows(games.inputs, taught, games.trust), 3, *GENTLY)
    learn(head, head.textbook, textbook_lessons(head, games, thinned), 40, *BRISKLY)
    return head


def adapted(head: Head, newer: Rows) -> Head:
    head = copy.deepcopy(head)
    learn(head, head.games, newer, 10, *GENTLY)
    return head


def cross_validated(head: Head, newer: Rows, folds: int) -> tuple[Head, Estimates]:
    """The head adapted to all of `newer`, and each row's estimate by one that never saw it."""
    fold = torch.arange(len(newer)) % folds
    rating, sd = torch.empty(2, len(newer))
    for number in range(folds):
        held = fold == number
        rating[held], sd[held] = adapted(head, newer[~held])(newer.inputs[held])
    factors = torch.stack(
        [
            Estimates(rating[others], sd[others]).sd_factor(newer.rating[others])
            for others in fold != torch.arange(folds)[:, None]
        ]
    )
    head = adapted(head, newer)
    for branch in (head.games, head.textbook):
        branch.direct.bias[1] += factors.mean().log()
    return head, Estimates(rating, sd * factors[fold])


def with_advice(head: Head, own: Estimates, advice: Estimates, rows: Rows) -> Estimates:
    """Sets the deviation above which `head` asks the default, and gives what then comes out."""
    order = own.sd.argsort(descending=True)
    positions = rows.inputs[order, LOG_MOVES].exp().cumsum(0)
    head.unsure_from[0] = own.sd[order[(positions < HANDED_ON * positions[-1]).sum()]]
    unsure = own.sd > head.unsure_from
    return Estimates(advice.rating.where(unsure, own.rating), advice.sd.where(unsure, own.sd))
