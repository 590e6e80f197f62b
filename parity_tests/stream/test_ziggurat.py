import hashlib
import math

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from matkmeans.stream.twister import Twister
from matkmeans.stream.ziggurat_tables import layers


def plain_normal(random, X, F):
    while True:
        a, b = random.randint(2**32, size=2, dtype=np.uint32).tolist()
        j = b >> 24
        z = (((a >> 3) * 2**24 + b % 2**24) * 2.0**-52 - 1) * X[j + 1]
        if abs(z) <= X[j]:
            return z
        if j < 255 and F[j + 1] + random.rand() * (F[j] - F[j + 1]) < math.exp(-0.5 * z * z):
            return z
        while j == 255:
            t = math.log(random.rand()) * 0.273661237329758
            if -2 * math.log(random.rand()) > t * t:
                return math.copysign(3.65415288536101 - t, z)


def test_the_tables_are_those_of_matlabs_generated_code():
    digest = hashlib.sha256(np.concatenate(layers()).astype("<f8").tobytes()).hexdigest()
    assert digest == "86887097e3381f7ff93ebeba7a4a0ec8246eb9ff466ab9e20b8eb37ab9f43743"


def test_normals_match_a_plain_loop_and_take_no_extra_words():
    random, tables = np.random.RandomState(5), layers()
    expected = np.array([plain_normal(random, *tables) for _ in range(50_000)])
    assert np.count_nonzero(abs(expected) > 3.66) > 5  # the tail was reached
    at_once, one_by_one = Twister(5), Twister(5)
    ours = at_once.normals(len(expected))
    assert_allclose(ours, expected, rtol=3e-16)  # a tail value has the platform's log in it
    assert_array_equal(np.concatenate([one_by_one.normals(1) for _ in expected]), ours)
    assert at_once.uniform() == one_by_one.uniform() == random.rand()
