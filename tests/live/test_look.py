"""The user's matplotlib settings and the course's stay apart."""

import io
import subprocess
import sys

import matplotlib
import matplotlib.style
import pytest
from PIL import Image

import course_utils as cu
from course_utils.explore.style import FIT, TRAIN, data_axes, legend, panels
from course_utils.live import Explorer, Slider, course_look

THEIRS = {
    "figure.autolayout": True,
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "text.usetex": True,
    "font.size": 30,
    "font.family": "serif",
    "axes.grid": True,
    "lines.linestyle": ":",
    "svg.fonttype": "path",
}


def own_explorer():
    """As in docs/own-explorer.md, with no `course_look` around it."""
    figure, (axes,) = panels()
    data_axes(axes, cu.cars())
    axes.plot([50, 200], [10, 40], **TRAIN)
    axes.set_title("A title")
    axes.text(100, 30, "A note")
    legend(figure, {"fit": FIT})

    def draw(k):
        axes.plot([50, 200], [20, k])
        axes.text(100, k, "A mark")
        return ""

    return Explorer(figure, draw, {"k": Slider("k", [15, 25])}, alt="")


def a_lessons_explorer():
    return getattr(cu.explore, dir(cu.explore)[0])()


@pytest.mark.parametrize("make", [own_explorer, a_lessons_explorer])
def test_the_users_settings_do_not_reach_a_figure(make):
    def pictures():
        explorer = make()
        frame = explorer.frame_at(explorer.indices)
        return explorer.page_setup(), frame, explorer.stored_picture()

    with course_look():
        ours = pictures()
    with matplotlib.style.context(["dark_background", THEIRS]):
        before = matplotlib.rcParams.copy()
        assert pictures() == ours
        assert all(matplotlib.rcParams._get(key) == before._get(key) for key in before)


def test_the_settings_come_back_after_an_error():
    with matplotlib.rc_context({"font.size": 30}):
        with pytest.raises(ZeroDivisionError), course_look(), course_look():
            assert matplotlib.rcParams["font.size"] == 12
            raise ZeroDivisionError
        assert matplotlib.rcParams["font.size"] == 30


def test_importing_the_course_changes_no_setting():
    code = """import matplotlib
before = repr(dict.items(matplotlib.rcParams))
import course_utils.explore.style
assert repr(dict.items(matplotlib.rcParams)) == before"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_stored_picture_keeps_white_and_the_pale_shades_apart():
    figure, (axes,) = panels()
    axes.imshow([[0.94, 0.96, 0.98]], cmap="gray", vmin=0, vmax=1, aspect="auto")
    explorer = Explorer(figure, lambda k: "", {"k": Slider("k", [1, 2])}, alt="")
    picture = Image.open(io.BytesIO(explorer.scene.still(k=1)[0])).convert("L")
    shades = {picture.getpixel((picture.width * k // 4, picture.height // 3)) for k in (1, 2, 3)}
    assert picture.getpixel((0, 0)) == 255 and len(shades - {255}) == 3
