import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import matkmeans as mk


def test_array_parameters_meet_the_draws_in_column_order():
    mu, sigma = np.arange(6.0).reshape(2, 3), np.array([[1, 2, 3], [4, 5, 0]])
    assert_array_equal(mk.normrnd(mu, sigma), mk.RandStream().randn(2, 3) * sigma + mu)
    mk.rng(0)
    assert_allclose(mk.unifrnd(mu, 9, 2, 3), mu + (9 - mu) * mk.RandStream().rand(2, 3))


def test_impossible_parameters_give_nan_and_still_draw():
    stream = mk.RandStream()
    assert_array_equal(mk.normrnd(0, [-1, 1]), [np.nan, stream.randn(1, 2)[0, 1]])
    assert_allclose(mk.unifrnd([2, 0], 1), [np.nan, stream.rand(1, 2)[0, 1]])


def test_a_single_parameter_gives_a_single_result():
    one = np.ones((1, 1), np.float32)
    assert mk.normrnd(one, 1).dtype == mk.unifrnd(0, one).dtype == mk.mvnrnd(one, 1).dtype == np.float32


def test_mvnrnd_takes_variances_and_a_mean_for_each_row():
    mu = np.arange(6).reshape(3, 2)
    assert_array_equal(mk.mvnrnd(mu, [4, 0]), mk.RandStream().randn(3, 2) * [2, 0] + mu)


def test_mvnrnd_has_the_covariance_asked_for():
    Sigma = [[4, 1, -1], [1, 2, 0], [-1, 0, 1]]
    assert_allclose(np.cov(mk.mvnrnd([1, 2, 3], Sigma, 100_000).T), Sigma, atol=0.05)
