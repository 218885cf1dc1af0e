"""An explorer with every kind of control and handle, and ways to work it as a person would."""

EXPLORER = """
import time
from course_utils.explore.style import FIT, HERE, legend, panels
from course_utils.live import Choice, Explorer, Handle, Sample, Slider

def make(pause=0.01, broken=30):
    figure, (weights, line, cut) = panels(3, height=2.8)
    weights.set(xlim=(0, 30), ylim=(-1, 1), title="Weights", xlabel="k", ylabel="slope")
    line.set(xlim=(0, 12), ylim=(-15, 45), title="Line")
    cut.set(xlim=(0.005, 200), xscale="log", title="Cut")
    legend(figure, {"your weights": HERE, "your line": FIT})
    def draw(k, slope, size, kind, sample):
        if k == broken:
            {}["<b>too far</b>"]
        time.sleep(pause)
        weights.plot(k, slope, **HERE)
        line.plot([0, 12], [k, k + 12 * slope], **FIT)
        cut.axvline(size, **FIT)
        return f"k={k} slope={slope:g} size={size:g} {kind} sample={sample}"
    controls = {
        "k": Slider("k", range(31), 5, play=True),
        "slope": Slider("slope", [i / 4 for i in range(-4, 5)], 0, show="{:.3f}"),
        "size": Slider("size", [0.01, 0.1, 1, 10, 100], 1),
        "kind": Choice("kind", ["ridge", "lasso"]),
        "sample": Sample(),
    }
    handles = [
        Handle(weights, x="k", y="slope"),
        Handle(line, x=10, y=lambda k, slope: k + 10 * slope, moves="slope"),
        Handle(cut, x="size"),
    ]
    presets = {"Far": {"k": 25}}
    return Explorer(figure, draw, controls, presets=presets, handles=handles, alt="A dot.")
"""
START = {"k": 5, "slope": 0, "size": 1, "kind": "ridge", "sample": 0}


def caption(**changes):
    return "k={k} slope={slope} size={size} {kind} sample={sample}".format(**START | changes)


def shows(figure, **changes):
    """Wait for the caption of the start with these changes, on a picture that is not faded."""
    picture = figure.locator(".cu-picture:not([data-stale])")
    picture.get_by_text(caption(**changes), exact=True).wait_for()


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def spot(figure, handle, across, up):
    """The place on the screen of a share of the way across and up a handle's axes."""
    x, y, width, height = figure.locator(".cu-handle").nth(handle).evaluate(AXES_ON_SCREEN, handle)
    return x + across * width, y + (1 - up) * height


# Each panel's marks are clipped to its axes, so the frame says where those are.
AXES_ON_SCREEN = """(grip, number) => {
    const svg = grip.assignedSlot.parentElement.querySelector("svg"), { a, d, e, f } = svg.getScreenCTM();
    const [x, y, width, height] = [...svg.querySelectorAll("clipPath rect")]
        .map((box) => ["x", "y", "width", "height"].map((name) => box[name].baseVal.value))
        .sort((one, other) => one[0] - other[0])[number];
    return [a * x + e, d * y + f, a * width, d * height];
}"""  # noqa: E501


def drag(figure, handle, across, up):
    mouse, end = figure.page.mouse, spot(figure, handle, across, up)
    mouse.move(*middle(figure.locator(".cu-handle").nth(handle)))
    mouse.down()
    mouse.move(*end, steps=6)
    mouse.up()


def swipe(page, start, end):
    """With a finger, in Chromium."""
    touch = page.context.new_cdp_session(page)
    for step in range(11):
        x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
