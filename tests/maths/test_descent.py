import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")
cars = cu.cars()
RAW, X, y = cu.design_matrix(cars.x), cu.design_matrix(cu.standardize(cars.x)), cars.y
BEST = cu.least_squares(X, y)


def test_path_follows_the_closed_form():
    run = cu.gradient_descent(X, y, 0.1, 20, start=[1, 2])  # A = I: the error shrinks by 1 − 2α
    assert_allclose(run.path, BEST + np.outer(0.8 ** np.arange(21), [1, 2] - BEST))
    assert_allclose(run.losses, [cu.mse(y, X @ w) for w in run.path])
    assert run.status == "out of steps"


def test_decay():
    run = cu.gradient_descent(X, y, 0.1, 3, decay=2, gradient=lambda X, y, w: [-1, 0])
    assert_allclose(np.diff(run.path[:, 0]), [0.1, 0.1 * 2 / 3, 0.1 * 2 / 4])


@pytest.mark.parametrize("step", [0.01, 1e30, 1e300])
def test_divergence_is_finite_and_states_the_limit(step):
    run = cu.gradient_descent(RAW, y, step)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all() and np.isfinite(run.losses).all()
    assert "8.07e-05" in run.message


def test_the_stable_limit_is_sharp():
    limit = cu.stable_step(X)
    assert cu.gradient_descent(X, y, 0.99 * limit).status == "converged"
    assert cu.gradient_descent(X, y, 1.001 * limit, 10).status == "diverged"


def test_a_crawl_is_not_convergence():
    run = cu.gradient_descent(RAW, y, 5e-5, 1000)
    assert run.weights[1] > 0 > cu.least_squares(RAW, y)[1]
    assert run.status == "out of steps"


@pytest.mark.parametrize("x_size", [1e-9, 1, 1e9])
@pytest.mark.parametrize("y_size", [1e-9, 1, 1e9])
def test_converged_means_at_the_optimum_at_any_scale(x_size, y_size):
    scaled = X * [1, x_size]
    run = cu.gradient_descent(scaled, y * y_size, 0.3 * cu.stable_step(scaled), 200)
    at_optimum = np.allclose(run.weights * [1, x_size] / y_size, BEST, rtol=1e-5)
    assert (run.status == "converged") == at_optimum == (x_size == 1)


def test_a_large_offset_does_not_hide_the_slope():
    run = cu.gradient_descent(X, y + 1e9, 0.1)
    assert run.status == "converged"
    assert run.weights[1] == pytest.approx(BEST[1], rel=1e-5)


@pytest.mark.parametrize("targets", [y, 0 * y, 0 * y + 7])
def test_singular_and_constant_problems_converge(targets):
    twice = np.c_[X, X[:, 1]]
    assert cu.gradient_descent(twice, targets, 0.1, start=[1, 2, 3]).status == "converged"


@pytest.mark.parametrize("stop", ["step", "loss", "gradient"])
def test_each_rule_stops_at_its_first_chance(stop):
    full = cu.gradient_descent(X, y, 0.1, 200, stop=None)
    measure = {
        "step": np.linalg.norm(np.diff(full.path, axis=0), axis=1),
        "loss": -np.diff(full.losses),
        "gradient": np.linalg.norm(cu.gradient(X, y, full.path), axis=1),
    }[stop]
    run = cu.gradient_descent(X, y, 0.1, stop=stop, tolerance=1e-3)
    assert (full.steps, run.steps) == (200, np.argmax(measure < 1e-3) + 1)


def test_time_limit(monkeypatch):
    monkeypatch.setattr("time.perf_counter", itertools.count().__next__)
    run = cu.gradient_descent(X, y, 1e-9, 10**9, seconds=4.5)
    assert run.steps == 5 and "time limit" in run.message


def test_a_students_gradient_may_change_its_arguments():
    def destructive(X, y, w):
        answer = list(cu.gradient(X, y, w))
        X[:], y[:], w[:] = 0, 0, 0
        return answer

    run = cu.gradient_descent(X, y, 0.1, gradient=destructive)
    assert_allclose(run.path, cu.gradient_descent(X, y, 0.1).path)


@pytest.mark.parametrize(
    ("function", "status"),
    [
        (lambda X, y, w: -cu.gradient(X, y, w), "diverged"),
        (lambda X, y, w: w / 0, "diverged"),
        (lambda X, y, w: 0 * w, "out of steps"),
    ],
)
def test_a_wrong_gradient_never_converges(function, status):
    assert cu.gradient_descent(X, y, 0.01, 20, gradient=function).status == status


def test_a_full_batch_is_gradient_descent():
    assert_allclose(cu.sgd(X, y, 0.1, 9, len(y)).path, cu.gradient_descent(X, y, 0.1, 9).path)


def test_sgd_sees_each_row_once_an_epoch_in_a_new_order():
    seen = []

    def spy(X, y, w):
        seen.extend(y)
        return 0 * w

    run = cu.sgd(np.ones(10), np.arange(10), 0.1, 6, 4, gradient=spy)
    assert sorted(seen[:10]) == sorted(seen[10:]) == list(range(10))
    assert seen[:10] != seen[10:]
    assert "losses" not in vars(run)  # not computed until someone asks


def test_decay_settles_the_cloud():
    constant, decaying = (cu.sgd(X, y, 0.1, 4000, 4, decay=c).path[-200:] for c in (None, 20))
    assert np.abs(decaying - BEST).max() < 0.2 < np.abs(constant - BEST).max()


def test_sgd_diverges_quietly():
    assert cu.sgd(RAW, y, 0.01, 500).status == "diverged"


def test_the_default_never_solves_for_the_minimum(monkeypatch):
    for solver in ("lstsq", "solve", "inv", "pinv", "qr"):
        monkeypatch.setattr(np.linalg, solver, None)
    assert cu.gradient_descent(X, y, 0.1).status == "converged"


@pytest.mark.parametrize("stop", ["distance", "optimum"])
@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.integers(0, 10**6), st.sampled_from([0, 1, 2000, 1.7e9]), st.integers(2, 30))
def test_converged_is_within_the_tolerance_of_the_minimum(stop, seed, shift, n):
    rng = np.random.default_rng(seed)
    X, y = cu.design_matrix(shift + rng.normal(size=n)), rng.normal(size=n)
    run = cu.gradient_descent(X, y, cu.stable_step(X) / 2, 200, stop=stop, tolerance=1e-3)
    error = np.linalg.norm((run.weights - cu.least_squares(X, y)) * np.sqrt(np.mean(X**2, axis=0)))
    assert error <= 1e-3 * y.std() if run.status == "converged" else error > 1e-5 * y.std()


@pytest.mark.parametrize("stop", ["distance", "optimum"])
def test_a_wide_descent_ends_at_the_shortest_weights(stop):
    wide = np.random.default_rng(0).normal(size=(5, 300))
    run = cu.gradient_descent(wide, y[:5], cu.best_step(wide), stop=stop)
    assert run.status == "converged"
    assert_allclose(run.weights, np.linalg.pinv(wide) @ y[:5], atol=1e-5)
    assert cu.stable_step(wide) == pytest.approx(1 / np.linalg.eigvalsh(wide.T @ wide / 5)[-1])


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    n=st.sampled_from([1, 7, 1024, 2500]),
    B=st.sampled_from([1, 2, 3, 7, 12]),
    steps=st.integers(1024, 4000),
    step_size=st.sampled_from([0.001, 0.05, 0.15, 2.0]),
    decay=st.sampled_from([None, 100]),
)
def test_a_long_run_of_small_batches_takes_the_plain_loops_steps(n, B, steps, step_size, decay):
    rng = np.random.default_rng(n)
    X, y = cu.design_matrix(rng.normal(size=(n, 3))), rng.normal(size=n)
    options = {"seed": 3, "start": [1, 2, 3, 4], "decay": decay}
    run = cu.sgd(X, y, step_size, steps, B, **options)
    plain = cu.sgd(X, y, step_size, steps, B, gradient=cu.gradient, **options)
    assert (run.status, run.reason, run.steps) == (plain.status, plain.reason, plain.steps)
    assert np.abs(run.path - plain.path).max() <= 1e-12 * np.abs(plain.path).max()


@pytest.mark.parametrize("descend", [cu.gradient_descent, cu.sgd])
def test_a_run_keeps_the_losses_of_the_data_that_it_was_given(descend):
    X, y = cu.design_matrix([0.0, 1, 2]), np.array([1.0, 2, 6])
    run = descend(X, y, 0.01, 5)
    expected = [cu.mse(y, X @ w) for w in run.path]
    X *= 7
    y *= 1000
    assert run.losses == pytest.approx(expected)
