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
SMOOTH_STOPS = 12  # a slider that a handle moves keeps this many, while there is a control to drop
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
        # A hidden control keeps the value that it had at the start, or last got from a preset.
        others = list(self.explorer.specs)[1:]
        grids, waiting = set(), [self.start]
        while waiting:
            state = waiting.pop()
            grid = tuple(tuple(self.stops.get(name) or [state[name]]) for name in others)
            if grid not in grids:
                grids.add(grid)
                waiting += [state | preset for preset in self.explorer.presets.values()]
        return grids


def plan_within(explorer: Explorer, most_sweeps: float) -> Plan:
    """The richest plan that fits. If none does, the main slider, the handles and the presets."""
    for plan in _plans(explorer):
        if plan.count() <= most_sweeps:
            break
    return plan


def _plans(explorer: Explorer) -> Iterator[Plan]:
    """From rich to poor: coarser and coarser, and then again without the last control."""
    specs, main = explorer.specs, next(iter(explorer.specs))
    dragged = {name for handle in explorer.handles for name in handle.sliders}
    names = sorted(specs, key=lambda name: name not in {main, *dragged})
    for shown in range(len(names), len({main, *dragged}) - 1, -1):
        counts = {name: len(specs[name].values) for name in names[:shown]}
        flexible = [name for name in names[1:shown] if isinstance(specs[name], Slider | Sample)]
        smooth = dragged if set(counts) - {main, *dragged} else set()
        for name in flexible:
            if isinstance(specs[name], Sample):
                frames_each = prod(counts.values()) // counts[name]
                counts[name] = min(counts[name], max(SAMPLES, CHEAP_FRAMES // frames_each))
        while True:
            yield Plan(explorer, {name: _stops(explorer, name, n) for name, n in counts.items()})
            fewest = {name: SMOOTH_STOPS if name in smooth else FEWEST_STOPS for name in flexible}
            spare = [name for name in flexible if counts[name] > fewest[name]]
            if not spare:
                break
            counts[max(spare, key=lambda name: (name not in dragged, counts[name]))] -= 1


def _stops(explorer: Explorer, name: str, count: int) -> list[int]:
    """About `count` indices, evenly spread, with those of the start and the presets among them."""
    spec = explorer.specs[name]
    needed = {spec.start, explorer.controls[name].index}
    needed |= {preset[name] for preset in explorer.presets.values() if name in preset}
    last = count - 1 if isinstance(spec, Sample) else len(spec.values) - 1
    even = np.linspace(0, last, count).round().astype(int)
    replaced = {even[np.abs(even - index).argmin()] for index in needed} - {0, last}
    return sorted(needed | set(even.tolist()) - replaced)
