"""The lesson's claims, each against what the code computes."""

import statistics

import numpy as np
import pytest
from scipy import stats

import course_utils as cu

from . import exercises
from .explorers.leak import DATA_SETS, EXAMPLES, KEPT, noise_predictions

cars = cu.cars()


@pytest.fixture(scope="module")
def names(lesson):
    """The lesson's variables. Its figures are left out, to save time."""
    cells = {cell.id for cell in lesson.cells() if "cu.explore" not in cell.source}
    return lesson.run(solved=True, only=cells).names


def residuals(fitted, scored, degree):
    """By numpy's own fit."""
    return scored.y - np.polynomial.Polynomial.fit(fitted.x, fitted.y, degree)(scored.x)


def fold_errors(data, folds, degree):
    rows = np.arange(len(data))
    rounds = [(data.take(np.delete(rows, held)), data.take(held)) for held in folds]
    return np.array([np.mean(residuals(*parts, degree) ** 2) for parts in rounds])


def choices(problem, n, samples=60):
    """The degrees that the three rules choose, for each sample that the explorer offers."""
    data = [problem.sample(n, seed=seed, inputs="stratified") for seed in range(samples)]
    curves = [cu.cross_validate(d.x, d.y, range(11), k=10) for d in data]
    return np.transpose([(cv.lowest, cv.first_rise, cv.one_standard_error) for cv in curves])


def test_one_split_chooses_almost_anything(claims):
    explorer = cu.explore.one_split().preset("All forty")
    winners, degrees = explorer.facts["winners"], explorer.specs["degree"].values
    claims(cars=len(cars), shuffles=len(winners), winners=len(set(winners)), degrees=len(degrees))

    def curves(share):
        splits = [map(cars.take, cu.split(len(cars), share, seed)) for seed in range(len(winners))]
        return np.array([cu.error_curves(a.x, a.y, b.x, b.y, 10)[1] for a, b in splits])

    fifth, half = curves(0.2), curves(0.5)
    assert np.array_equal(fifth.argmin(axis=1), winners)
    assert np.mean(fifth[:, 1] > fifth[:, 2]) > 0.85
    assert half[:, 2].std() < fifth[:, 2].std()
    assert np.bincount(half.argmin(axis=1)).max() <= 20  # the tally stays in its panel


def test_the_degree_is_dragged_along_its_validation_curve():
    explorer = cu.explore.one_split().set(shuffle=1)
    assert [handle.sliders for handle in explorer.handles] == [["degree"]]
    for degree in (1, 4, 10):
        error = np.mean(residuals(*cars.split(0.2), degree) ** 2)
        assert explorer.set(degree=degree).facts["error"] == pytest.approx(error)


def test_the_rounds_shuffled_and_sorted(claims):
    explorer = cu.explore.fold_by_fold().preset("All five")
    k, degree = explorer.controls["fold"].value, explorer.controls["degree"].value
    folds = cu.folds(len(cars), k)
    errors, cv = fold_errors(cars, folds, degree), cu.cross_validate(cars.x, cars.y, [degree], k)
    assert explorer.facts["errors"] == pytest.approx(errors)
    where = {"k": k, "n": len(cars), "E_j": errors}
    claims(k=k, degree=degree, trained=sum(0 not in held for held in folds), shuffled=errors.mean())
    claims(cv=cv.errors[0], seen=np.mean([len(cars) - len(held) for held in folds]), where=where)
    errors = fold_errors(cars, np.array_split(np.argsort(cars.x, kind="stable"), k), degree)
    assert explorer.preset("Sorted rows").facts["errors"] == pytest.approx(errors)
    assert errors.argmax() == k - 1
    claims(sorted=errors.mean())
    assert explorer.preset("First round").facts["errors"] == pytest.approx(errors[:1])


def test_leave_one_out_is_the_published_one(claims, names):
    loo = names["loo"]
    errors, best = dict(zip(loo.degrees, loo.errors, strict=True)), loo.lowest
    claims(loo_1=errors[1], loo_2=errors[2], loo_3=errors[3], loo_4=errors[4], loo_5=errors[5])
    losses = fold_errors(cars, np.arange(len(cars))[:, None], best)
    claims(best_degree=best, best_error=losses.mean(), standard_error=stats.sem(losses))
    claims(simple_error=errors[2], gain=errors[2] - losses.mean(), more_weights=best - 2)
    assert loo.one_standard_error == 2
    neighbours = loo.fold_errors[:, best - 1] - loo.fold_errors[:, best - 2]
    assert stats.sem(neighbours) < stats.sem(losses)


def test_the_shortcut(claims):
    few, rows = cars.take(slice(30)), np.arange(30)
    X, y = np.vander(few.x / 100, 3), few.y
    hat = X @ np.linalg.pinv(X)
    left_out = np.ravel([residuals(few.take(rows != i), few.take([i]), 2) for i in rows])
    where = {"X": X, "n": len(y), "y_i": y, "h_i": np.diag(hat)}
    where |= {r"\hat y_i": hat @ y, r"\tilde y_i": y - left_out}
    claims(hat=hat, moved=y - left_out - hat @ y, loo_residual=left_out, where=where)
    claims(loo=exercises.cv_error(few.x, y, 2, rows[:, None]), where=where)


def test_the_target(claims):
    explorer = cu.explore.fold_count()
    facts = {k: explorer.set(k=k).facts for k in explorer.specs["k"].values}
    k = min(k for k in facts if len(facts[k]["winners"]) == 1)
    claims(agreeing_k=k, agreed=facts[k]["winners"][0])
    two, ten, every = (np.ptp(facts[k]["errors"], axis=0) for k in (2, 10, len(cars)))
    assert np.all(two > ten) and every.max() < 1e-9


def test_shuffled_folds_hide_the_error_of_a_forecast(claims, names):
    past, future = names["past"], names["future"]
    claims(year=names["year"])
    assert past.x.max() < names["year"] <= future.x.min()
    assert names["forecast"] == pytest.approx(np.mean(residuals(past, future, 5) ** 2))
    assert names["forecast"] > 5 * names["shuffled"]


def test_the_leak(claims):
    runs = map(noise_predictions, range(DATA_SETS))
    leaky, honest = np.mean([(predictions - y) ** 2 for y, predictions in runs], axis=(0, 3))
    explorer = cu.explore.leaky_selection().preset("Thousands")
    assert explorer.facts["means"] == pytest.approx([leaky[-1], honest[-1]])
    claims(examples=EXAMPLES, kept=KEPT, features=explorer.controls["d"].value, leaky=leaky[-1])
    assert leaky[0] == pytest.approx(honest[0])
    assert honest.min() > 1


def test_the_threshold(claims):
    explorer = cu.explore.three_rules()
    data = cu.WAVE.sample(explorer.controls["n"].value, inputs="stratified")
    errors = fold_errors(data, cu.folds(len(data), 10), explorer.facts["chosen"][0])
    where = {r"\mathrm{CV}(p_{\min})": errors.mean(), "s": errors.std(ddof=1), "k": len(errors)}
    claims(threshold=explorer.facts["threshold"], where=where)


def test_the_three_rules(claims):
    _, first_rise, simplest = choices(cu.WAVE, 60)
    assert np.mean(first_rise == 1) > 0.9 and np.mean(simplest == 3) > 0.8
    claims(wave_degree=statistics.mode(simplest))
    assert np.mean(choices(cu.WAVE, 300, samples=20)[1] == 1) > 0.8
    lowest, _, simplest = choices(cu.PARABOLA, 60)
    claims(one_in=1 / np.mean(lowest > 2))
    assert np.mean(simplest == 2) > 0.9
    (x, Y), grid = cu.WAVE.samples(100, 300, inputs="stratified"), cu.WAVE.grid()
    fits = [cu.fit_polynomial(x, Y, p).predict(grid).T for p in range(11)]
    excess = np.mean((fits - cu.WAVE.truth(grid)) ** 2, axis=(1, 2))
    claims(better_degree=excess.argmin())
    assert 0 < excess[3] - excess.min() < 0.01


def test_information_criteria(claims, names):
    n, degrees = len(cars), names["loo"].degrees
    left = np.array([residuals(cars, cars, p) for p in degrees])
    deviance = -2 * stats.norm.logpdf(left, scale=left.std(axis=1, keepdims=True)).sum(axis=1)
    deviance -= n * np.log(2 * np.pi * np.e)  # the constant that all the models share
    aic, bic = (deviance + penalty * (degrees + 1) for penalty in (2, np.log(n)))
    where = {"n": n, "q": degrees + 1, r"J(\hat{\mathbf w})": names["J"], r"\ln": np.log}
    claims(aic=aic, bic=bic, where=where)
    claims(best_degree=degrees[aic.argmin()], bic_degree=degrees[bic.argmin()])


def test_the_whole_procedure(claims, names):
    losses = residuals(names["train"], names["test"], names["cv"].one_standard_error) ** 2
    assert names["score"][1:] == pytest.approx(stats.ttest_1samp(losses, 0).confidence_interval())
    claims(penguin_degree=names["cv"].one_standard_error)
    grid = cu.WAVE.grid(4001)
    expected = cu.WAVE.noise**2 + cu.mse(cu.WAVE.truth(grid), names["curve"].predict(grid))
    claims(wave_error=expected)
    assert names["result"].low < expected < names["result"].high


def test_quiz(claims, key):
    degrees, k = 8, 5
    claims(quiz_degrees=degrees, quiz_k=k)
    assert int(key("fits")) == degrees * k + 1
    errors, spread = np.array([9, 9.2, 4.3, 4.0, 4.1]), 0.5
    claims(quiz_errors=", ".join(map(str, errors)), quiz_spread=spread)
    simplest = cu.one_standard_error(errors, [spread] * len(errors)) + 1
    claims(quiz_simplest=simplest, quiz_threshold=errors.min() + spread)
    claims(quiz_first_rise=cu.first_rise(errors) + 1, quiz_lowest=errors.argmin() + 1)
    assert str(simplest) in key("one standard error")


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
