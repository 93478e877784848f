"""The learning curve, as a plot and as figures."""

import json
from pathlib import Path
from typing import TypedDict

from matplotlib.figure import Figure


class Point(TypedDict):
    step: int
    epochs: float
    loss: float | None
    mse: float


def draw(curve: list[Point], model: Path) -> None:
    """Writes NAME.curve.json and NAME.curve.svg beside the model."""
    model.with_suffix(".curve.json").write_text(json.dumps(curve) + "\n")
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    losses = [(point["epochs"], point["loss"]) for point in curve if point["loss"] is not None]
    errors = [(point["epochs"], point["mse"]) for point in curve]
    for place, (title, points) in enumerate(
        {"Training loss": losses, "Validation MSE": errors}.items()
    ):
        axes = figure.add_subplot(1, 2, place + 1, title=title, xlabel="epochs")
        axes.plot([x for x, _ in points], [y for _, y in points], marker="o", markersize=3)
        axes.grid(alpha=0.3)
    figure.savefig(model.with_suffix(".curve.svg"))
