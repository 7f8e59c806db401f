"""What chapters 14 to 16 say of explorer states that no stored output shows."""

import numpy as np
import pytest

pytestmark = pytest.mark.exhaustive


def test_each_kind_of_traffic_punishes_one_end_of_the_steps(after_running):
    chapter = after_running("14")
    for rounds in (100, 300, 1000):
        assert np.argmin(chapter.regret_by_step("seesaw", rounds)) == 0
        steady = chapter.regret_by_step("better tunnel", rounds)
        assert np.argmax(steady) == 0
        assert steady[-1] < steady[0] / 4


def test_what_queries_notice_and_what_more_data_repair(after_running):
    chapter = after_running("15")
    guesses = ("one parity", "three pairs", "random labels")
    assert [(chapter.shifts(guess) >= 0.06).sum() for guess in guesses] == [1, 64, 0]
    counts = chapter.noisy_counts(chapter.truth, 100_000, 0.45)
    oracle = chapter.QueryOracle(chapter.forms, chapter.written, 0.45, counts)
    assert chapter.error(chapter.conjunction_by_queries(oracle, 10, 0.03)) == 0


def test_the_peak_and_the_two_valleys(after_running):
    chapter = after_running("16")
    free, penalised = (
        np.array([chapter.typical(width, penalty) for width in (40, 70, 100, 150, 1000)])
        for penalty in (0, 0.1)
    )
    assert free[:, 1].argmax() == free[:, 2].argmax() == 2
    assert penalised[:, 1].argmax() == 0
    assert penalised[:, 2].max() < free[2, 2] / 10

    def best(signal, s):
        return min((chapter.risks(signal, s, p)[0], p) for p in chapter.tried)

    for s in (0.2, 0.3, 0.5, 1):
        assert best("spread evenly", s)[1] == 100
        assert best("in the first few", s)[1] < 10
    assert 2 < best("spread evenly", 1)[0] < 2.1
