"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .direction import descent_steps, downhill, overshoot
from .learning_rate import step_size
from .tuning import schedule, stopping, stretch

__all__ = ["descent_steps", "downhill", "overshoot", "schedule", "step_size", "stopping", "stretch"]
