"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .curves import degree, mix_powers, seasons
from .feature_space import cross_term, feature_count, lifted_plane

__all__ = ["cross_term", "degree", "feature_count", "lifted_plane", "mix_powers", "seasons"]
