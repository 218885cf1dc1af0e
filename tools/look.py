"""Save pictures of a lesson to look at: each explorer's extremes, or the page in JupyterLab."""

import argparse
import io
import textwrap
from pathlib import Path

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from course_utils.live import Explorer, Sample, Slider

from .browser import chromium, command, jupyterlab, notebook_page
from .lessons import Lesson, lessons

TILE_WIDTH, CAPTION_HEIGHT = 900, 95
SCREEN_HEIGHT = 1800


def views(explorer: Explorer) -> dict[str, list[int]]:
    """The start, the presets, and each control's ends with the others at their start."""
    start = {name: spec.start for name, spec in explorer.specs.items()}
    changes = {"start": {}, **explorer.presets}
    for name, spec in explorer.specs.items():
        stops = [0, len(spec.values) - 1] if isinstance(spec, Slider) else range(len(spec.values))
        for index in [1] if isinstance(spec, Sample) else stops:
            changes[f"{name} = {spec.texts[index]}"] = {name: index}
    labels: dict[tuple[int, ...], str] = {}
    for label, change in changes.items():
        labels.setdefault(tuple((start | change).values()), label)
    return {label: list(indices) for indices, label in labels.items()}


def contact_sheet(explorer: Explorer) -> Image.Image:
    """All the views with their captions, two to a row."""
    shown, size = views(explorer), _tile_size(explorer)
    row = size[1] + CAPTION_HEIGHT
    sheet = Image.new("RGB", (2 * TILE_WIDTH, row * ((len(shown) + 1) // 2)), "white")
    font = ImageFont.truetype(str(findfont("DejaVu Sans")), 15)
    for i, (label, indices) in enumerate(shown.items()):
        png, caption = explorer.scene.still(**explorer.values_at(indices))
        left, top = i % 2 * TILE_WIDTH, i // 2 * row
        sheet.paste(Image.open(io.BytesIO(png)).convert("RGB").resize(size), (left, top))
        text = textwrap.fill(f"[{label}] {caption}", 105)
        ImageDraw.Draw(sheet).text((left + 10, top + size[1]), text, "navy", font)
    return sheet


def save_sweep(explorer: Explorer, path: Path) -> None:
    """An animation of the main slider moving from end to end."""
    (name, spec), frames = next(iter(explorer.specs.items())), []
    for value in spec.values[:: 1 + len(spec.values) // 50]:
        png, _ = explorer.scene.still(**explorer.values_at(explorer.indices) | {name: value})
        frames.append(Image.open(io.BytesIO(png)).convert("RGB").resize(_tile_size(explorer)))
    frames[0].save(
        path, save_all=True, append_images=frames[1:], duration=6000 // len(frames), loop=0
    )


def _tile_size(explorer: Explorer) -> tuple[int, int]:
    width, height = explorer.scene.figure.get_size_inches()
    return TILE_WIDTH, round(TILE_WIDTH * height / width)


def save_sheets(lesson: Lesson, folder: Path, animate: bool) -> None:
    for i, explorer in enumerate(lesson.run(solved=True).explorers.values(), start=1):
        path = folder / f"{lesson.number}-explorer-{i}.png"
        if animate:
            save_sweep(explorer, path.with_suffix(".gif"))
        else:
            contact_sheet(explorer).save(path)


def save_screens(lesson: Lesson, folder: Path, width: int, dark: bool) -> None:
    """Run All, unfold everything, and photograph the page from top to bottom."""
    viewport = {"width": width, "height": SCREEN_HEIGHT}
    with jupyterlab() as lab, chromium() as browser:
        name = lab.copy(lesson.notebook_path())
        with notebook_page(browser, lab, name, viewport=viewport) as page:
            if dark:
                command(page, "apputils:change-theme", theme="JupyterLab Dark")
            command(page, "application:toggle-left-area")
            command(page, "notebook:run-all-cells")
            page.wait_for_timeout(2000)
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            scroller = page.locator(".jp-WindowedPanel-outer")
            top, i = 0, 1
            while top < scroller.evaluate("e => e.scrollHeight - e.clientHeight"):  # then blank
                scroller.evaluate("(e, top) => e.scrollTop = top", top)
                page.wait_for_timeout(700)
                page.screenshot(path=folder / f"{lesson.number}-screen-{i}.png")
                top, i = top + SCREEN_HEIGHT - 200, i + 1


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py look", description=__doc__)
    parser.add_argument("number", help="the lesson, such as 03")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gif", action="store_true", help="animate the main sliders")
    parser.add_argument("--lab", action="store_true", help="the built notebook, in JupyterLab")
    parser.add_argument("--width", type=int, default=1280, help="of the browser's window")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    if options.dark and not options.lab:
        parser.error("--dark is a theme of JupyterLab. Add --lab.")
    (lesson,) = lessons(options.number)
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.lab:
        save_screens(lesson, options.folder, options.width, options.dark)
    else:
        save_sheets(lesson, options.folder, options.gif)
    print(*sorted(options.folder.glob(f"{lesson.number}-*")), sep="\n")


if __name__ == "__main__":
    main()
