import gc
import io
import weakref
from xml.etree import ElementTree

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from course_utils.explore.style import number, panels
from course_utils.live import Choice, Explorer, Sample, Slider


def dot(alt="A dot.", aspect="auto"):
    figure, (axes,) = panels()
    axes.set(xlim=(0, 10), ylim=(0, 10), aspect=aspect)

    def draw(x, colour, sample):
        axes.plot([x], [5 + sample], "o", color=colour, ms=20)
        axes.bar([1], [1 + 1 / (10 - x)])
        return f"At {x} <b>\nIn {colour}."

    controls = {
        "x": Slider("x", range(11), 2),
        "colour": Choice("colour", ["red", "green"]),
        "sample": Sample(),
    }
    return Explorer(figure, draw, controls, presets={"Right": {"x": 8}}, alt=alt)


def ask(explorer, *keys):
    replies = []
    player = explorer.widget.children[-1]
    player.send = replies.append
    player._handle_custom_msg({"lane": "now", "keys": keys}, [])
    return replies[0]["frames"]


def test_setting_a_control_from_python_redraws_at_once():
    explorer = dot()
    player = explorer.widget.children[-1]
    explorer.controls["x"].value = 7
    assert player.drawn["7,0,0"]["caption"].startswith("At 7")


def test_an_error_reaches_python_but_is_sent_to_the_page():
    explorer = dot()
    assert "svg" in ask(explorer, "9,0,0")["9,0,0"]
    with pytest.raises(ZeroDivisionError):
        explorer.controls["x"].value = 10
    explorer.reset()
    explorer.controls["x"].set_state({"index": 10})  # as the page does it
    assert ask(explorer, "10,0,0")["10,0,0"]["error"].startswith("ZeroDivisionError")
    assert not explorer.scene.figure.axes[0].lines  # the failed frame left nothing behind


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"x": 11}, "from 0 to 10"),
        ({"x": np.nan}, "from 0"),
        ({"y": 1}, "no control 'y'"),
        ({"colour": "pink"}, "red"),
    ],
)
def test_bad_values_are_named(values, cause):
    with pytest.raises(ValueError, match=cause):
        dot().set(**values)


def test_a_preset_sets_only_what_it_names_and_reset_sets_all():
    explorer = dot().set(colour="green", sample=3)
    assert explorer.preset("Right").indices == [8, 1, 3]
    assert explorer.reset().indices == [2, 0, 0]


def test_the_marks_lie_where_the_stored_picture_has_them():
    explorer = dot()
    explorer.scene.backdrop()
    svg = ElementTree.fromstring(explorer.frame_at([7, 0, 0]).svg)
    (mark,) = svg.iter("{http://www.w3.org/2000/svg}use")
    size = np.array(svg.get("viewBox").split()[2:], float)
    png, _ = explorer.scene.still(x=7, colour="red", sample=0)
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)
    red = np.argwhere(pixels[..., 0] - pixels[..., 1] > 200).mean(axis=0) / pixels.shape[:2]
    assert np.array([mark.get("x"), mark.get("y")], float) / size == pytest.approx(
        red[::-1], abs=0.003
    )


def test_equal_axes_have_one_scale():
    axes = dot(aspect="equal").scene.figure.axes[0]
    across, up = np.diff(axes.transData.transform([(0, 0), (1, 1)]), axis=0)[0]
    assert across == pytest.approx(up)


def test_text_stays_text():
    page = dot(alt='"><script>').stored_picture()["text/html"]
    assert "<script>" not in page
    assert "At 2 &lt;b&gt;" in page


def test_closing_leaves_nothing_behind():
    before = set(ipywidgets.widgets.widget._instances)
    explorer = dot()
    figure = weakref.ref(explorer.scene.figure)
    assert explorer.widget.children
    explorer.close()
    del explorer
    gc.collect()
    assert set(ipywidgets.widgets.widget._instances) == before
    assert figure() is None
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    ("value", "text"), [(-0.0, "0"), (-1.2345, "−1.23"), (104321, "104,000"), (999.7, "1,000")]
)
def test_numbers_in_captions(value, text):
    assert number(value) == text
