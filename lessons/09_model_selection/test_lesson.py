"""The claims of lesson 09, each against what the code computes."""

import statistics

import numpy as np
import pytest

import course_utils as cu

from . import exercises
from .explorers.leak import DATA_SETS, noise_predictions

cars = cu.cars()


def choices(problem, n, samples=60):
    """The degrees that the three rules choose, for each sample that the explorer offers."""
    data = [problem.sample(n, seed=seed, inputs="stratified") for seed in range(samples)]
    curves = [cu.cross_validate(d.x, d.y, range(11), k=10) for d in data]
    return np.transpose([(cv.lowest, cv.first_rise, cv.one_standard_error) for cv in curves])


def test_one_split_chooses_almost_anything():
    assert "9 of the 10 degrees" in cu.explore.one_split().preset("All forty").caption

    def curves(share):
        splits = [map(cars.take, cu.split(len(cars), share, seed)) for seed in range(40)]
        return np.array([cu.error_curves(a.x, a.y, b.x, b.y, 10)[1] for a, b in splits])

    fifth, half = curves(0.2), curves(0.5)
    assert np.mean(fifth[:, 1] > fifth[:, 2]) > 0.85
    assert half[:, 2].std() < fifth[:, 2].std()
    assert np.bincount(half.argmin(axis=1)).max() <= 20  # the tally stays in its panel


def test_leave_one_out_is_the_published_one(says):
    loo = cu.cross_validate(cars.x, cars.y, range(1, 11), k=len(cars))
    says("prints {:.5f}, {:.5f}, {:.5f}, {:.5f} and {:.5f}".format(*loo.errors))
    simple, best = loo.errors[1], loo.errors.min()
    says(f"degree {loo.lowest} has the lowest leave-one-out error, {best:.2f}")
    says(f"degree 2 has {simple:.2f}")
    says(f"{simple - best:.1f} is well within the yardstick of {loo.standard_errors[6]:.1f}")
    assert loo.one_standard_error == 2


def test_the_short_cut():
    x, y = cars.x[:30], cars.y[:30]
    X = np.vander(x / 100, 3)
    hat = X @ np.linalg.solve(X.T @ X, X.T)
    long_way = exercises.cv_error(x, y, 2, np.arange(30)[:, None])
    assert np.mean(((hat @ y - y) / (1 - np.diag(hat))) ** 2) == pytest.approx(long_way)


def test_the_target(says):
    explorer = cu.explore.fold_count()
    winners = {
        k: explorer.set(k=k).caption.split("lowest: ")[1] for k in explorer.specs["k"].values
    }
    k = min(k for k, degrees in winners.items() if "," not in degrees)
    says(f"At $k = {k}$ they all say degree {winners[k].split('.')[0]}.")
    assert "up to 0.00" in explorer.preset("Leave one out").caption


def test_sorted_rows(says):
    order, errors = np.argsort(cars.x, kind="stable"), []
    for rows in np.array_split(order, 5):
        fit = np.polynomial.Polynomial.fit(np.delete(cars.x, rows), np.delete(cars.y, rows), 5)
        errors.append(np.mean((fit(cars.x[rows]) - cars.y[rows]) ** 2))
    shuffled = cu.cross_validate(cars.x, cars.y, [5]).errors[0]
    says(f"error is {np.mean(errors):.0f}, where shuffled folds give {shuffled:.0f}")
    explorer = cu.explore.fold_by_fold()
    assert f"error is {np.mean(errors):.0f}." in explorer.preset("Sorted rows").caption
    assert f"error is {shuffled:.1f}." in explorer.preset("All five").caption


def test_the_leak():
    runs = map(noise_predictions, range(DATA_SETS))
    leaky, honest = np.mean([(predictions - y) ** 2 for y, predictions in runs], axis=(0, 3))
    assert leaky[0] == pytest.approx(honest[0])
    assert leaky[-1] == pytest.approx(0.5, abs=0.06)
    assert honest.min() > 1


def test_the_three_rules():
    _, first_rise, simplest = choices(cu.WAVE, 60)
    assert np.mean(first_rise == 1) > 0.9 and np.mean(simplest == 3) > 0.8
    assert np.mean(choices(cu.WAVE, 300, samples=20)[1] == 1) > 0.8
    lowest, _, simplest = choices(cu.PARABOLA, 60)
    assert np.mean(lowest > 2) == pytest.approx(1 / 3, abs=0.08)
    assert np.mean(simplest == 2) > 0.9
    (x, Y), grid = cu.WAVE.samples(100, 300, inputs="stratified"), cu.WAVE.grid()
    cubic, quintic = (cu.fit_polynomial(x, Y, p).predict(grid).T for p in (3, 5))
    truth = cu.WAVE.truth(grid)
    assert 0 < np.mean((cubic - truth) ** 2) - np.mean((quintic - truth) ** 2) < 0.01


def test_the_whole_job(says):
    data, grid = cu.WAVE.sample(200, inputs="random"), cu.WAVE.grid(4001)
    train, test = map(data.take, cu.split(200, 0.25))
    degree = cu.cross_validate(train.x, train.y, range(11), k=10).one_standard_error
    model = cu.fit_polynomial(train.x, train.y, degree)
    truth = cu.WAVE.noise**2 + cu.mse(cu.WAVE.truth(grid), model.predict(grid))
    says(f"It is {truth:.3f}, inside")
    _, low, high = cu.error_interval(test.y, model.predict(test.x))
    assert low < truth < high


def test_quiz(key):
    assert key("8 degrees") == str(8 * 5 + 1)
    position = cu.one_standard_error([9, 9.2, 4.3, 4.0, 4.1], [0.5] * 5)
    assert key("9, 9.2, 4.3, 4.0 and 4.1") == f"Degree {position + 1}"


# A second right answer to each exercise, written another way.


def cut_folds(order, k):
    left, pieces = list(order), []
    for remaining in range(k, 0, -1):
        size = -(-len(left) // remaining)
        pieces.append(left[:size])
        left = left[size:]
    return pieces


def cv_error(x, y, degree, folds):
    total = 0
    for rows in folds:
        held = np.isin(np.arange(len(x)), rows)
        w = np.polyfit(x[~held], y[~held], degree)
        total += np.mean((np.polyval(w, x[held]) - y[held]) ** 2)
    return total / len(folds)


def scale_fold(x_train, x_held):
    bell = statistics.NormalDist(statistics.fmean(x_train), statistics.pstdev(x_train))
    return [[bell.zscore(value) for value in part] for part in (x_train, x_held)]


def simplest_degree(degrees, errors, standard_errors):
    ceiling = sum(min(zip(errors, standard_errors, strict=True)))
    return next(int(p) for p, error in zip(degrees, errors, strict=True) if error <= ceiling)


@pytest.mark.parametrize("answer", [cut_folds, cv_error, scale_fold, simplest_degree])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
