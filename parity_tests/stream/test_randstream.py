import copy
import pickle

import pytest
from numpy.testing import assert_array_equal

import matkmeans as mk

CALLS = [("rand", (2, 3)), ("randn", (4,)), ("randi", (9, 1, 5)), ("randperm", (9, 4))]


@pytest.mark.parametrize(("name", "args"), [*CALLS, ("randsample", (30, 4)), ("datasample", ([4, 5, 6], 8))])
def test_a_stream_argument_gives_the_seeds_numbers_and_spares_the_global_stream(name, args):
    before = mk.rng()
    values = getattr(mk, name)(mk.RandStream("mt19937ar", "Seed", 42), *args)
    assert mk.rng(42) == before
    assert_array_equal(values, getattr(mk, name)(*args))


@pytest.mark.parametrize(("name", "args"), CALLS)
def test_methods_equal_functions(name, args):
    assert_array_equal(
        getattr(mk.RandStream.create("twister", seed=0), name)(*args), getattr(mk, name)(*args)
    )


def test_state_and_reset_go_back():
    stream = mk.RandStream("mt19937ar", Seed=4)
    first, state, second = stream.rand(), stream.State, stream.rand()
    stream.State = state[:, None].astype(float)
    assert stream.rand() == second
    stream.reset()
    assert stream.rand() == first
    stream.reset(0)
    assert (stream.Seed, stream.rand()) == (0, mk.rand())


def test_the_global_stream_can_be_replaced():
    stream = mk.RandStream(Seed=6)
    mk.RandStream.setGlobalStream(stream)
    mk.rand(2)
    assert mk.RandStream.getGlobalStream() is stream
    assert (mk.rng().Seed, stream.State[-1]) == (6, 8)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda stream: pickle.loads(pickle.dumps(stream))]
)
def test_streams_and_settings_copy_and_pickle(clone):
    stream = mk.RandStream(Seed=6)
    stream.randn(5)
    other = clone(stream)
    assert (other.Seed, other.rand()) == (6, stream.rand())
    assert clone(mk.rng()) == mk.rng()


def test_a_setting_that_we_lack_is_never_silently_taken():
    stream = mk.RandStream()
    with pytest.raises(mk.MatlabError, match="Inversion"):
        stream.NormalTransform = "Inversion"
    with pytest.raises(AttributeError, match="Antithetic"):
        stream.Antithetic = True
