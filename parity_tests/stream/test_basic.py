import io

import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_allclose, assert_array_equal

import matkmeans as mk
from matkmeans.stream import twister_for
from parity_tests import reference


@pytest.mark.parametrize(
    ("sizes", "shape"),
    [
        ((1,), (1, 1)),
        ((3,), (3, 3)),
        ((5, 1), (5, 1)),
        ((2.0, np.int8(3)), (2, 3)),
        (([2, 3, 4],), (2, 3, 4)),
        ((np.array([[2, 3]]),), (2, 3)),
        ((2, 3, 1, 1), (2, 3)),
        ((2, 1, 2), (2, 1, 2)),
        ((-1, 3), (0, 3)),
        ((0,), (0, 0)),
        (([],), (0, 0)),
    ],
)
def test_sizes_follow_matlab_and_arrays_fill_down_the_columns(sizes, shape):
    random = reference.seeded(0)
    assert_array_equal(mk.rand(*sizes), random.rand(*shape[::-1]).T, strict=True)
    assert mk.rand() == random.rand()
    assert mk.randn(*sizes).shape == mk.randi(5, *sizes).shape == mk.normrnd(0, 1, *sizes).shape == shape


def test_no_size_gives_a_python_number():
    values = mk.rand(), mk.randn(), mk.randi(3), mk.normrnd(0, 1), mk.unifrnd(0, 1)
    assert [type(value) for value in values] == [float, float, int, float, float]


@pytest.mark.parametrize("function", ["rand", "randn"])
def test_single_is_near_the_double_and_leaves_later_draws_alone(function):
    single, double = mk.RandStream(), mk.RandStream()
    values = getattr(single, function)(50, "single")
    assert values.dtype == np.float32
    assert_allclose(values, getattr(double, function)(50), rtol=2e-7, atol=1e-7)
    assert single.rand() == double.rand()


@pytest.mark.parametrize(("low", "high"), [(1, 6), (-5, 5), (7, 7), (0, 2**40)])
def test_randi_scales_one_uniform_a_value(low, high):
    expected = low + np.floor(reference.seeded(0).rand(40_000) * (high - low + 1))
    assert_array_equal(mk.randi([low, high], 40_000, 1)[:, 0], expected.astype(np.int64), strict=True)


@pytest.mark.parametrize(("name", "dtype"), [("double", float), ("uint8", np.uint8), ("logical", bool)])
def test_randi_gives_the_class_asked_for(name, dtype):
    assert_array_equal(mk.randi([0, 1], 1, 3, name), np.array([[1, 1, 0]], dtype), strict=True)


@pytest.mark.parametrize(
    "args", [(0,), ("default",), ("twister",), (0.0, "twister"), (np.uint32(0), "Twister")]
)
def test_these_all_start_a_new_session(args):
    mk.rng(9)
    mk.rng(*args)
    assert mk.rng().Seed == 0
    assert mk.rand() == reference.seeded(0).rand()


def test_rng_returns_the_settings_before_the_change():
    mk.rng(7)
    mk.randn(3)
    saved = mk.rng()
    previous = mk.rng(8)
    assert previous == saved != mk.rng()
    assert (previous.Type, previous.Seed, previous.State.shape) == ("twister", 7, (625,))
    assert repr(previous) == ""
    mk.rng(previous)
    assert mk.rng() == saved


def test_shuffle_reports_its_seed():
    mk.rng("shuffle")
    assert mk.rand() == reference.seeded(mk.rng().Seed).rand()


@pytest.mark.parametrize(
    "how", [{}, {"simplify_cells": True}, {"struct_as_record": False, "squeeze_me": True}]
)
def test_settings_from_a_mat_file_restore_the_state_and_not_the_seed(how):
    mk.rand(7)
    file = io.BytesIO()
    scipy.io.savemat(file, {"s": {"Type": "twister", "Seed": np.uint32(3), "State": mk.rng().State[:, None]}})
    expected = mk.rand()
    mk.rng(scipy.io.loadmat(file, **how)["s"])
    assert (mk.rand(), mk.rng().Seed) == (expected, 3)


def test_a_call_draws_from_its_seed_or_else_its_stream_or_else_the_global_one():
    stream, saved = mk.RandStream(Seed=2), mk.rng()
    assert twister_for(1, stream).uniform() == reference.seeded(1).rand()
    assert twister_for(None, stream).uniform() == reference.seeded(2).rand() != stream.rand()
    assert twister_for(saved).uniform() == twister_for(None).uniform() != mk.rand()


def test_legacy_mode_gives_uniforms_only_until_the_twister_is_named():
    mk.rand("twister", 0)
    state, saved = mk.rand("twister"), mk.rng()
    for refused in (mk.randn, lambda: mk.normrnd(0, 1), lambda: mk.rng(1), lambda: mk.rng("shuffle")):
        with pytest.raises(mk.MatlabError, match="rand\\('twister', s\\)"):
            refused()
    first = mk.rand()
    assert first == np.random.RandomState(0).rand()
    mk.rng(0, "twister")
    assert mk.randn() == 0.5376671395461
    for restore in (lambda: mk.rng(saved), lambda: mk.rand("twister", state)):
        restore()
        assert (mk.rng().Type, mk.rand()) == ("Legacy", first)
