"""An explorer on a web page: its files, and the HTML that explorers.js brings to life."""

import json
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from matplotlib.transforms import Bbox, BboxBase

from course_utils.live import Explorer

from .frames import packed_frames
from .plan import Plan
from .tiles import legend_tiles, panel_tiles

FOLDER = "figures"
FEWER = "The notebook has more settings than this page can store."


@dataclass
class Figures:
    """Writes figures under `root`, whose contents end up beside the pages."""

    root: Path
    most_frames: int

    def picture(self, name: str, png: bytes) -> str:
        """Save a picture, and return its address."""
        self._save(f"{name}.png", png)
        return f"{FOLDER}/{name}.png"

    def explorer(self, name: str, explorer: Explorer, call: str = "", note: str = "") -> str:
        """Save an explorer's pictures and frames, and return its HTML. `call` is its code."""
        plan, sweeps = packed_frames(explorer, self.most_frames)
        script = f"courseFrames[{json.dumps(name)}] = {json.dumps(sweeps)};\n"
        self._save(f"{name}.js", script.encode())
        png, caption = explorer.scene.still(**explorer.values_at(explorer.indices))
        still, figure = self.picture(name, png), explorer.scene.figure
        setup = {
            "name": name,
            "frames": f"{FOLDER}/{name}.js",
            "backdrop": self.picture(f"{name}-backdrop", explorer.scene.backdrop()),
            "shape": figure.get_size_inches().tolist(),
            "alt": explorer.alt,
            "controls": _controls(plan),
            "presets": list(plan.presets.items()),
        }
        stored = f'class="cu-still-{name}" loading="lazy" src="{still}"'
        plain = f'<img loading="lazy" src="{still}" alt="">'
        keys = [_tile("cu-key", box, figure.bbox, plain) for box in legend_tiles(figure)]
        panels = [
            _tile("cu-panel", box, figure.bbox, f'<img {stored} alt="">')
            for box in panel_tiles(figure)
        ]
        alt, (width, height) = escape(explorer.alt), figure.bbox.size
        headline, _, detail = escape(caption).partition("\n")
        code = f"<code>{escape(call)}</code>" if call else ""
        notes = " ".join([escape(note), "" if plan.complete else FEWER]).strip()
        html = f"""<div class="cu-explorer" id="{name}" data-setup="{escape(json.dumps(setup))}">
            <div class="cu-tiles" role="img" aria-label="{alt}">
              <div class="cu-panels">{"".join(panels)}</div>
              <div class="cu-keys">{"".join(keys)}</div>
            </div>
            <div class="cu-whole">
              <img {stored} alt="{alt}" width="{width:.0f}" height="{height:.0f}">
              <p class="cu-caption cu-still-{name}"><b>{headline}</b>{detail}</p>
            </div>
            <p class="cu-foot">{code}<span>{notes}</span>
              <noscript>This is a stored picture. Its controls need JavaScript.</noscript></p>
            </div>"""
        return " ".join(html.split())

    def _save(self, name: str, content: bytes) -> None:
        (self.root / FOLDER).mkdir(parents=True, exist_ok=True)
        (self.root / FOLDER / name).write_bytes(content)


def _controls(plan: Plan) -> list[dict[str, Any]]:
    """A control with no stops is not shown."""
    return [
        {
            "id": name,
            "kind": type(spec).__name__,
            "label": spec.label,
            "start": plan.start[name],
            "size": len(spec.values),
            "stops": plan.stops.get(name, []),
            "texts": [spec.texts[index] for index in plan.stops.get(name, [])],
            "play": getattr(spec, "play", False),
        }
        for name, spec in plan.explorer.specs.items()
    ]


def _tile(kind: str, box: Bbox, whole: BboxBase, image: str) -> str:
    """A window on one part of the picture. site.css does the cropping, from sizes in points."""
    sizes = {"x": box.x0, "y": whole.y1 - box.y1, "w": box.width, "h": box.height}
    style = "".join(f"--{name}:{size:.1f};" for name, size in sizes.items())
    return f'<div class="cu-tile {kind}" style="{style}--whole:{whole.width:.1f}">{image}</div>'
