import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import matkmeans as mk

STATE = mk.RandStream().State
REFUSED = [
    ("rng", (1.5,), "integer"),
    ("rng", (-1,), "at least 0"),
    ("rng", (2**32,), "below 2"),
    ("rng", (1, "philox"), "'philox' cannot be reproduced"),
    ("rng", ("combRecursive",), "'combRecursive' cannot be reproduced"),
    ("rng", ({"Type": "threefry", "Seed": 0, "State": STATE},), "'threefry'"),
    ("rng", ({"Type": "Legacy", "Seed": 0, "State": STATE},), "'Legacy'"),
    ("rng", ({"Type": "twister", "Seed": 0},), "no State"),
    ("rng", ({"Type": "twister", "Seed": 0, "State": STATE[1:]},), "624 integers"),
    ("rng", ({"Type": "twister", "Seed": 0, "State": STATE + 1},), "624 integers"),
    ("rng", ({"Type": "twister", "Seed": 0, "State": STATE * 0},), "all zeros"),
    ("rand", ("seed", 1), "'seed'.*old generators"),
    ("rand", ("state", 1), "'state'.*old generators"),
    ("randn", ("seed", 1), "'seed'.*old generators"),
    ("randn", ("state", 1), "'state'.*old generators"),
    ("RandStream", ("mrg32k3a",), "'mrg32k3a'"),
    ("RandStream", ("mt19937ar", "NormalTransform", "Polar"), "'Polar'"),
    ("rand", (2.5,), "integers"),
    ("rand", ([2, 3], 4), "one vector"),
    ("rand", (2, "int8"), "'int8'"),
    ("rand", (10**7,), "GB of memory"),
    ("randi", (0,), "positive integer"),
    ("randi", ([3, 2],), "imin <= imax"),
    ("randi", (300, 2, "uint8"), "uint8"),
    ("randperm", (3, 4), "4 different"),
    ("randperm", (10**14,), "GB of memory"),
    ("randsample", (3, 4), "without replacement"),
    ("randsample", (3, 2, False, [1, 1, 1]), "only with replacement"),
    ("randsample", (3, 2, True, [1, 1]), "one for each"),
    ("randsample", (3, 2, True, [0, 0, 0]), "positive"),
    ("randsample", (np.eye(2), 1), "vector"),
    ("datasample", ([1, 2, 3], 2, "Replace", False, "Weights", [1, 1, 1]), "cannot be reproduced"),
    ("datasample", ([], 1), "out of 0"),
    ("normrnd", ([1, 2], [1, 2, 3]), "shape"),
    ("unifrnd", ([[0, 0]], 1, 2, 2), "shape"),
    ("mvnrnd", ([0, 0], [[1, 1], [1, 1]]), "singular"),
    ("mvnrnd", ([0, 0], [[2, 2], [2, 2]]), "singular"),
    ("mvnrnd", ([0, 0], [[2, 1], [0, 2]]), "symmetric"),
    ("mvnrnd", ([0, 0], np.ones((2, 2, 2))), "3-D"),
    ("mvnrnd", ([0, 0], np.eye(3)), "2-by-2"),
]

ODD_VALUES = [
    *(0, 1, 2, 3, -1, 2.5, 1e300, 10**400, 2**53, np.nan, np.inf, 1j, True, None, np.float32(2), np.array(3)),
    *("", "a", "single", "twister", "Replace", "Weights", "Seed", b"x", {}, {1}, object(), range(3)),
    *([], [[]], [1, 2], [[1], [2, 3]], ["a", "b"], [None], np.eye(2), np.ones((2, 1, 2)), np.ones((0, 2))),
    *(np.ma.masked_equal([1, 2], 2), pd.Series([1, 2]), pd.DataFrame({"a": ["x"]}), scipy.sparse.eye(2)),
]
FUNCTIONS = {
    **dict.fromkeys(["rand", "randn", "randi", "randperm", "randsample", "datasample", "RandStream"], (0, 4)),
    "rng": (0, 2),
    "normrnd": (2, 4),
    "unifrnd": (2, 4),
    "mvnrnd": (2, 3),
}


@pytest.mark.parametrize(("name", "args", "cause"), REFUSED)
def test_a_refusal_names_its_cause_and_draws_nothing(name, args, cause):
    before = mk.rng()
    with pytest.raises(mk.MatlabError, match=cause):
        getattr(mk, name)(*args)
    assert mk.rng() == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_arguments_give_a_result_or_our_own_error(name):
    random, (fewest, most), refusals = np.random.default_rng(0), FUNCTIONS[name], 0
    for _ in range(1500):
        mk.rng("default")
        picks = random.integers(len(ODD_VALUES), size=random.integers(fewest, most + 1))
        args = [ODD_VALUES[pick if random.random() < 0.6 else pick % 4] for pick in picks]
        try:
            getattr(mk, name)(*args)
        except mk.MatlabError:
            refusals += 1
            assert mk.rng().State[-1] == 624, args
    assert 0 < refusals < 1500
