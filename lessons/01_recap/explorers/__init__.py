"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .lines import fit_by_hand, loss_bowl, weight_space
from .noise import best_guess, likeliest_slope, noise_model

__all__ = [
    "best_guess",
    "fit_by_hand",
    "likeliest_slope",
    "loss_bowl",
    "noise_model",
    "weight_space",
]
