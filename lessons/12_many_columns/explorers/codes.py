"""A category as one column of codes, beside the same category as indicators."""

import numpy as np

from course_utils import maths
from course_utils.explore.style import FIT, INK, Style, legend, limits, panels
from course_utils.live import Caption, Explorer, Handle, Slider

from .common import cloud, training_rows

MEAN = Style(color=INK, marker="D", ms=7, mec="white", mew=1, ls="none", zorder=5)


def codes() -> Explorer:
    """Penguins' mass from their species alone: coded as numbers, and one-hot encoded."""
    birds = training_rows("penguins").dropna()
    names, level = np.unique(birds["species"].to_numpy(str), return_inverse=True)
    mass = birds["body_mass_g"].to_numpy(float)
    means = np.bincount(level, mass) / np.bincount(level)
    best = maths.rmse(mass, means[level])
    spread = np.random.default_rng(0).uniform(-0.12, 0.12, len(mass))  # keeps the points apart
    ends = np.array([-0.3, 4.3])

    figure, (coded, one_hot) = panels(2, height=4, sharey=True, width_ratios=[1.35, 1])
    coded.set(xlim=ends, ylim=limits(mass), title="One column of codes: 2 weights")
    coded.set(xlabel="code of the species", ylabel="body mass (g)")
    one_hot.set(xlim=(-0.6, 2.6), title="One-hot: 3 weights", xlabel="species")
    one_hot.set_xticks(range(3), names)
    for j in range(3):
        rows = level == j
        one_hot.plot(j + spread[rows], mass[rows], **cloud(j))
        one_hot.plot([j - 0.35, j + 0.35], [means[j]] * 2, **FIT)
        if j != 1:
            coded.plot(j + 1 + spread[rows], mass[rows], **cloud(j))
    one_hot.plot(means, **MEAN)
    key = {name: cloud(j) for j, name in enumerate(names)}
    legend(figure, key | {"mean of a species": MEAN, "prediction": FIT})

    def draw(code: float) -> str:
        places = np.array([1, code, 3])
        X = maths.design_matrix(places[level])
        w = maths.least_squares(X, mass)
        coded.plot(code + spread[level == 1], mass[level == 1], **cloud(1))
        coded.plot(ends, w[0] + w[1] * ends, **FIT)
        coded.plot(places, means, **MEAN)
        error, rmse = w[0] + w[1] * code - means[1], maths.rmse(mass, X @ w)
        verdict = (
            "With this code, the three means lie almost on one line."
            if abs(error) < 30
            else f"The line predicts {abs(error):,.0f} g too {'much' if error > 0 else 'little'} "
            "for the average Chinstrap."
        )
        return Caption(
            f"{verdict}\nThe training RMSE is {rmse:.0f} g with the codes 1, {code:g} and 3. "
            f"With one-hot encoding it is {best:.0f} g, and there is no code to choose.",
            error=error,
            rmse=rmse,
            one_hot=best,
            means=means,
        )

    return Explorer(
        figure,
        draw,
        {"code": Slider("code of Chinstrap", np.arange(81) / 20, 2, show="{:.2f}")},
        handles=[Handle(coded, x="code", y=float(means[1]))],
        presets={"Chinstrap last": dict(code=4), "Beside Adelie": dict(code=1.05)},
        alt="The masses of three species of penguin. Against the codes 1, 2 and 3, a straight "
        "line passes far above the middle species. With one-hot encoding, the prediction for each "
        "species is its mean.",
    )
