"""Draws an explorer's frames and packs them, a sweep at a time, for source/_static/explorers.js."""

import gzip
import json
from base64 import b64encode
from functools import cache

from course_utils.live import Explorer
from course_utils.live.player import key_of

from .plan import Plan, Setting, plan_within

MOST_BYTES = 3_000_000


def packed_frames(
    explorer: Explorer, most_frames: int, most_bytes: int = MOST_BYTES
) -> tuple[Plan, dict[str, str]]:
    """The plan that fits both limits, and its sweeps by their setting's key."""
    length = len(next(iter(explorer.specs.values())).values)

    @cache
    def sweep(setting: Setting) -> str:
        frames = [explorer.page_frame([index, *setting]) for index in range(length)]
        return b64encode(gzip.compress(json.dumps(frames).encode(), 6, mtime=0)).decode("ascii")

    # The first sweep's size is a guess at the others'. Where they prove larger, plan again.
    most_sweeps = min(most_frames / length, most_bytes / len(sweep(tuple(explorer.indices[1:]))))
    while True:
        plan = plan_within(explorer, most_sweeps)
        sweeps = {key_of(setting): sweep(setting) for setting in plan.settings()}
        size = sum(map(len, sweeps.values()))
        if size <= most_bytes or plan.count() > most_sweeps:
            return plan, sweeps
        most_sweeps = len(sweeps) * most_bytes / size
