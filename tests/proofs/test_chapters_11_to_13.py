"""Comparisons that could refute what chapters 11, 12 and 13 conclude from their experiments."""

import numpy as np
import pytest

import lib

pytestmark = pytest.mark.exhaustive


def test_chapter_11(after_running):
    c = after_running("11")
    assert round(200 * (c.on_log[4] - c.on_log[6])) == 3
    for n in (200, 500, 1000, 2000, 5000):
        best = c.true_error(c.fit(c.validate(n)[2])).mean(axis=0).min()
        methods = c.both_methods(n)
        assert all(errors.mean() < best + 0.03 for _, errors in methods.values())
        assert np.mean(methods["SRM"][0] > 6) < 0.02


def test_chapter_12(after_running):
    c = after_running("12")
    assert np.flatnonzero(c.sample_errors == 0)[0] + 1 == 9 < c.last_with_mistakes
    assert np.mean(c.train_margins[c.perfect - 1] > 0.8) > 0.1 > np.mean(c.train_margins[-1] > 0.8)

    seen, unseen = c.boost_digits(0.2)
    assert 0 < seen[49].min() < seen[-1].min() < c.train_margins[-1].min() / 2
    assert all(np.mean(unseen[T - 1] <= 0) > 0.15 for T in (50, 100, 200))

    # On other seeds too, noisy boosting finds the committee and then spoils it.
    for seed in range(3, 7):
        features, labels = c.committee(300, seed)
        flipped = np.random.RandomState(seed + 50).rand(300) < 0.1
        history = lib.adaboost(features, np.where(flipped, -labels, labels), lib.best_stump, 300)
        errors = (lib.vote_margins(history, *c.new_cases) <= 0).mean(axis=1)
        assert errors[4] == 0 and errors[-1] > 0.1
        assert history[-1].weights[flipped].sum() > 2 * flipped.mean()


def test_chapter_13(after_running):
    c = after_running("13")

    # The narrow Gaussian's test error comes from its bias, more than from its islands.
    alpha, b = c.fit_svm(lib.gaussian_kernel(c.X, c.X, 0.15), c.noisy, 100)
    rim = lib.gaussian_kernel(c.X_new[c.y_new < 0], c.X, 0.15) @ (alpha * c.noisy)
    assert b > 0 and np.mean(rim + b > 0) > 0.5
    assert np.mean(rim > 0) < np.mean(rim + b > 0) / 2

    for s in (0.15, 0.3, 0.5, 1, 2):
        gram = lib.gaussian_kernel(c.X, c.X, s)
        counts = [np.count_nonzero(c.fit_svm(gram, c.noisy, C)[0]) for C in (0.3, 1, 10, 100)]
        assert counts == sorted(counts, reverse=True)

    pixels, labels = c.images[c.train] / 16, np.where(c.digit[c.train] % 2, -1, 1)
    gram = lib.polynomial_kernel(pixels, pixels, degree=10)
    support = np.count_nonzero(c.fit_svm(gram / gram.mean(), labels)[0])
    assert lib.compression_bound(support, 1400, c.delta_each) > 0.5
