"""Model files, as `keymove --model` reads them."""

import re
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from .data import TrainingError
from .line_network import LineNetwork
from .paper_network import PaperNetwork


@dataclass(frozen=True)
class Architecture:
    name: str
    pooling: str = "weighted"
    move_ce: bool = True

    @property
    def is_paper(self) -> bool:
        return self.name.startswith("paper")

    def build(self) -> nn.Module:
        sizes = [int(size) for size in re.findall(r"\d+", self.name)]
        is_known = re.fullmatch(r"line-\d+-[1-9]\d*-\d+|paper-\d+-\d+", self.name)
        if not is_known or sizes[0] == 0 or sizes[0] % 32:
            raise TrainingError(
                f"{self.name} is not line-WIDTH-BLIND-INFORMED or paper-FILTERS-BLOCKS, "
                "with the width or filters a multiple of 32"
            )
        if self.is_paper:
            return PaperNetwork(sizes[0], sizes[1], self.pooling, self.move_ce)
        return LineNetwork(*sizes)


def load(path: Path) -> tuple[Architecture, nn.Module]:
    with safe_open(path, "pt") as file:
        about = file.metadata() or {}
    if "net" not in about or about.get("format", "1") not in ("1", "pt"):
        raise TrainingError(f"{path} is not a model of format 1")
    pooling, move_ce = about.get("pooling", "weighted"), about.get("move_ce") != "0"
    architecture = Architecture(about["net"], pooling, move_ce)
    network = architecture.build()
    # Batch norm's count of batches is no weight, and need not be there.
    counts = {name: t for name, t in network.state_dict().items() if not t.is_floating_point()}
    network.load_state_dict(counts | load_file(path))
    return architecture, network


def save(path: Path, architecture: Architecture, network: nn.Module, encoder: str) -> None:
    about = {}
    if architecture.is_paper:
        about = {"pooling": architecture.pooling, "move_ce": str(int(architecture.move_ce))}
    tensors = {
        # Batch norm's statistics can be too large or too small for half precision.
        name: tensor.to("cpu", torch.float32 if "running" in name else torch.float16).contiguous()
        for name, tensor in network.state_dict().items()
        if tensor.is_floating_point()
    }
    write(path, tensors, architecture.name, encoder, **about)


def write(path: Path, tensors: dict[str, Tensor], net: str, encoder: str, **about: str) -> None:
    """Replaces `path` only by a whole file."""
    partial = path.with_name(path.name + ".partial")
    save_file(tensors, partial, {"net": net, "format": "1", "encoder": encoder} | about)
    partial.replace(path)
