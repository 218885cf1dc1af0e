"""Chooses which states of an explorer to store, when they do not all fit.

A sweep is the main slider's frames for one setting of the other controls. Sweeps are kept whole.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from course_utils.live import Explorer, Sample, Slider

MOST_FRAMES = 2500  # for one explorer; this bounds the time that a build takes
SAMPLES, FEWEST_STOPS = 5, 3
CHEAP_FRAMES = 300  # a small explorer gets more samples, until it has this many frames

Setting = tuple[int, ...]  # an index for each control after the main one


@dataclass
class Plan:
    explorer: Explorer
    stops: dict[str, list[int]]  # the indices on offer, for each control that is shown

    @property
    def start(self) -> dict[str, int]:
        """Where the lesson left the controls."""
        return dict(zip(self.explorer.specs, self.explorer.indices, strict=True))

    @property
    def presets(self) -> dict[str, dict[str, int]]:
        """What each preset sets. As in the notebook, it leaves the reader's sample alone."""
        defaults = {
            name: spec.start
            for name, spec in self.explorer.specs.items()
            if not (isinstance(spec, Sample) and name in self.stops)
        }
        return {label: defaults | preset for label, preset in self.explorer.presets.items()}

    @property
    def complete(self) -> bool:
        """Whether the reader has every control, and every stop of the sliders."""
        return all(
            name in self.stops
            and (isinstance(spec, Sample) or len(self.stops[name]) == len(spec.values))
            for name, spec in self.explorer.specs.items()
        )

    def count(self) -> int:
        return sum(prod(map(len, grid)) for grid in self._grids())

    def settings(self) -> list[Setting]:
        """Every setting that the controls, the presets and Reset can lead to."""
        return sorted(setting for grid in self._grids() for setting in product(*grid))

    def _grids(self) -> set[tuple[tuple[int, ...], ...]]:
        # A hidden control keeps the value that it had at the start, or got from the last preset.
        others = list(self.explorer.specs)[1:]
        return {
            tuple(tuple(self.stops.get(name) or [state[name]]) for name in others)
            for state in [self.start, *self.presets.values()]
        }


def plan_within(explorer: Explorer, most_sweeps: float) -> Plan:
    """The richest plan that fits. If none does, the main slider and the presets alone."""
    for plan in _plans(explorer):
        if plan.count() <= most_sweeps:
            break
    return plan


def _plans(explorer: Explorer) -> Iterator[Plan]:
    """From rich to poor: coarser and coarser, and then again without the last control."""
    specs, names = explorer.specs, list(explorer.specs)
    for shown in range(len(names), 0, -1):
        counts = {name: len(specs[name].values) for name in names[:shown]}
        flexible = [name for name in names[1:shown] if isinstance(specs[name], Slider | Sample)]
        for name in flexible:
            if isinstance(specs[name], Sample):
                frames_each = prod(counts.values()) // counts[name]
                counts[name] = min(counts[name], max(SAMPLES, CHEAP_FRAMES // frames_each))
        while True:
            yield Plan(explorer, {name: _stops(explorer, name, n) for name, n in counts.items()})
            spare = [name for name in flexible if counts[name] > FEWEST_STOPS]
            if not spare:
                break
            counts[max(spare, key=lambda name: counts[name])] -= 1


def _stops(explorer: Explorer, name: str, count: int) -> list[int]:
    """About `count` indices, evenly spread, with those of the start and the presets among them."""
    spec = explorer.specs[name]
    needed = {spec.start, explorer.controls[name].index}
    needed |= {preset[name] for preset in explorer.presets.values() if name in preset}
    last = count - 1 if isinstance(spec, Sample) else len(spec.values) - 1
    even = np.linspace(0, last, count).round().astype(int)
    replaced = {even[np.abs(even - index).argmin()] for index in needed} - {0, last}
    return sorted(needed | set(even.tolist()) - replaced)
