"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .gradients import gradient_fan, one_car_steps
from .runs import race, settling, sgd_paths

__all__ = ["gradient_fan", "one_car_steps", "race", "settling", "sgd_paths"]
