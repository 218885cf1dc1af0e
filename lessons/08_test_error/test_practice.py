"""The problems' keys by another route, and the derivations' algebra."""

import itertools

import numpy as np
import pytest
import sympy as sp
from scipy import stats

from . import practice


def columns(rows):
    return map(np.array, zip(*rows, strict=True))


def test_five_losses(draws):
    losses, t, ends = columns((g.losses, g.t, ends) for g, ends in draws(practice.five_losses))
    wanted = stats.t.interval(0.95, 4, losses.mean(axis=1), stats.sem(losses, axis=1))
    assert ends == pytest.approx(np.transpose(wanted), rel=0.003)  # the question rounds t
    assert set(t) == {round(stats.t.ppf(0.975, 4), 2)}
    assert losses.min() > 0 and np.all((ends[:, 0] > 0) & (ends[:, 0] < ends[:, 1]))


def test_examples_needed(draws):
    sizes = np.arange(1, 2000)
    for given, (m,) in draws(practice.examples_needed):
        assert m == sizes[2 * given.s / np.sqrt(sizes) <= given.margin + 1e-12][0]
        assert m >= 100  # so that t is close to 2


def test_paired_losses(draws):
    drawn = draws(practice.paired_losses)
    a, b, verdicts, answers = columns((g.of_a, g.of_b, g.verdict, each) for g, each in drawn)
    result = stats.ttest_rel(a, b, axis=1)
    low, high = result.confidence_interval(0.95)
    assert answers == pytest.approx(np.transpose([high + low, high - low]) / 2, rel=0.001)
    significant = np.char.startswith(verdicts, "excludes")
    assert np.array_equal(significant, result.pvalue < 0.05)
    assert 0.2 < significant.mean() < 0.8
    assert min(a.min(), b.min(), answers[:, 1].min()) > 0


def test_hoeffding_margin(draws):
    for given, (margin,) in draws(practice.hoeffding_margin):
        tail = 2 * np.exp(-2 * given.m * margin**2 / given.M**2)
        assert 100 * (1 - tail) == pytest.approx(given.level)
        assert margin < given.M / 4


def test_the_divisor(claims):
    GE, *losses = sp.symbols("GE l1:5")
    TE = sum(losses) / 4
    from_ge = sum((loss - GE) ** 2 for loss in losses) - 4 * (TE - GE) ** 2
    assert sp.expand(sum((loss - TE) ** 2 for loss in losses) - from_ge) == 0

    values = np.array([0, 1, 5])
    test_sets = np.array(list(itertools.product(values, repeat=4)))
    one = test_sets[5]
    claims(
        expected_squares=np.mean(4 * test_sets.var(axis=1)),
        sum_of_squares=4 * one.var(),
        where={"m": 4, r"\sigma_\ell": values.std(), r"\ell_i": one}
        | {r"\mathrm{TE}": one.mean(), r"\mathrm{GE}": values.mean()},
    )


def test_the_guarantee_for_the_winner(claims):
    a, m, M, K, delta = sp.symbols("a m M K delta", positive=True)
    tail = 2 * sp.exp(-2 * m * a**2 / M**2)
    at = {m: 50, M: 3, K: 20, delta: 0.1}
    margin = max(float(root.subs(at)) for root in sp.solve(K * tail - delta, a))
    claims(
        winner_margin=margin,
        one_tail=0.1 / 20,
        any_tail=0.1,
        winner_exponent=-float(sp.log(tail / 2).subs(at | {a: margin})),
        where={"a": margin, "m": 50, "M": 3, "K": 20, r"\delta": 0.1, r"\ln": np.log},
    )
    errors = 3 * np.random.default_rng(0).binomial(50, 0.5, (2000, 20)) / 50
    assert np.mean(abs(errors.min(axis=1) - 1.5) < margin) > 0.9
