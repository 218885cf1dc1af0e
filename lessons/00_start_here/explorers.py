"""An explorer with one control of each kind."""

import numpy as np

from course_utils.data import penguins
from course_utils.explore.style import FIT, GUIDE, HERE, INK, RIVAL, TRAIN, legend, panels
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

__all__ = ["weigh_a_penguin"]

LINES = {"shallow": (4.2, 0.035), "steep": (4.2, 0.065)}  # kg at 200 mm, and kg for each mm more


def weigh_a_penguin() -> Explorer:
    """Read a penguin's mass off either of two lines."""
    birds, ends = penguins(), np.array([168, 234])
    figure, (axes,) = panels(height=3.5)
    axes.set(xlim=ends, ylim=(2, 6.6), xlabel=birds.x_name, ylabel="body mass (kg)")
    other = RIVAL.but(lw=1.4)
    legend(figure, {"penguins": TRAIN, "your line": FIT, "the other": other, "prediction": HERE})

    def mass(line: str, flipper: float) -> float:
        middle, slope = LINES[line]
        return middle + slope * (flipper - 200)

    def draw(flipper: int, line: str, seed: int) -> str:
        shown = birds.take(np.random.default_rng(seed).choice(len(birds), 30, replace=False))
        axes.plot(shown.x, shown.y / 1000, **TRAIN)
        for name in LINES:
            axes.plot(ends, [mass(name, end) for end in ends], **(FIT if name == line else other))
        guess = mass(line, flipper)
        axes.plot([flipper, flipper, ends[0]], [2, guess, guess], **GUIDE.but(color=INK))
        axes.plot(flipper, guess, **HERE)
        return Caption(
            f"For a flipper of {flipper} mm, the {line} line predicts {guess:.2f} kg.\n"
            f"The dots are {len(shown)} penguins, picked at random from {len(birds)}.",
            prediction=guess,
        )

    return Explorer(
        figure,
        draw,
        {
            "flipper": Slider("flipper (mm)", range(170, 233, 2), 214),
            "line": Choice("line", LINES.keys()),
            "seed": Sample(),
        },
        handles=[Handle(axes, x="flipper", y=mass)],
        presets={"Small penguin": dict(flipper=180), "Large penguin": dict(flipper=230)},
        alt="Penguins with longer flippers are heavier. Two lines of different slope pass through "
        "the points, and dotted guides read a prediction off one of them.",
    )
