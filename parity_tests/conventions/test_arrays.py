import warnings
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import matkmeans as mk
from matkmeans import MatlabError
from matkmeans.conventions.arrays import as_floats, as_observations, as_points

X = np.array([[0.0, 1], [1, 0], [1, 1]])


@pytest.mark.parametrize(
    "value",
    [
        X.tolist(),
        *(X.astype(dtype) for dtype in (bool, np.uint8, np.int64, ">f8", object, np.longdouble)),
        scipy.sparse.csr_array(X),
        pd.DataFrame(X).astype({0: "Int64", 1: "boolean"}),
        [[Fraction(0), 1], [True, 0.0], [1, 1]],
    ],
)
def test_real_numbers_in_any_container_become_doubles(value):
    assert_array_equal(as_floats(value, "X"), X, strict=True)


@pytest.mark.parametrize("value", [X.astype(">f4"), X.astype(np.float16), pd.DataFrame(X, dtype="Float32")])
def test_single_stays_single(value):
    assert_array_equal(as_floats(value, "X"), X.astype(np.float32), strict=True)


def test_floats_are_not_copied():
    assert as_floats(X, "X") is X


@pytest.mark.parametrize("value", [np.ma.masked_equal([1, 2], 2), pd.Series([1, None], dtype="Int64")])
def test_masked_and_missing_entries_become_nan(value):
    assert_array_equal(as_floats(value, "X"), [1, np.nan])


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([1j], "complex"),
        (["1"], "text"),
        ([None], "None"),
        ([[1], [2, 3]], "rows of one length"),
        ([10**400], "too large"),
        (np.array(["2020"], "datetime64[Y]"), "datetime"),
        (pd.DataFrame({"a": [1], "name": ["x"]}), "name"),
        (scipy.sparse.coo_array((10**8, 10**8)), "GB of memory"),
    ],
)
def test_anything_else_is_refused_with_the_cause(value, cause):
    with pytest.raises(MatlabError, match=cause):
        as_floats(value, "X")


@pytest.mark.parametrize("shape", [(3,), (1, 3), (3, 1), (3, 1, 1)])
def test_a_vector_of_observations_is_a_column(shape):
    assert as_observations(np.ones(shape), "X", "f").shape == (3, 1)


@pytest.mark.parametrize(
    ("shape", "columns", "rows"), [((3,), 3, 1), ((3,), 1, 3), ((1, 3), 3, 1), ((), 1, 1)]
)
def test_points_are_read_by_the_columns_expected(shape, columns, rows):
    assert as_points(np.ones(shape), columns, "X", "f").shape == (rows, columns)


def test_wrong_shapes_are_refused():
    with pytest.raises(MatlabError, match="2 column"):
        as_points(np.ones(4), 2, "X", "f")
    with pytest.raises(MatlabError, match="empty"):
        as_observations(np.ones((0, 2)), "X", "f")
    with pytest.raises(MatlabError, match="matrix"):
        as_observations(np.ones((2, 2, 2)), "X", "f")


@pytest.mark.parametrize(
    "container", [np.array, pd.Series, lambda values: pd.DataFrame({"t": values}, dtype="Int64")]
)
def test_integers_that_doubles_merge_get_a_warning(container):
    nanoseconds = 1_700_000_000_000_000_000
    with pytest.warns(mk.MatlabWarning, match="Subtract a common offset"):
        as_floats(container([nanoseconds, nanoseconds + 50]), "X")
    with warnings.catch_warnings(action="error"):
        as_floats(container([nanoseconds, nanoseconds + 10**9]), "X")
