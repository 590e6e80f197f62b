import numpy as np
import pytest
from numpy.testing import assert_allclose

import matkmeans as mk


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("scale", "offset"), [(1, 0), (1e200, 0), (1e-170, 0), (1, 1.7e9), ([1e12, 1, 1, 1e-9], 0)]
)
def test_the_definition_holds_in_any_units(iris, scale, offset):
    centred = iris - iris.mean(axis=0)
    expected = np.einsum("ij,jk,ik->i", centred, np.linalg.inv(np.cov(iris.T)), centred)
    X = iris * scale + offset
    assert_allclose(mk.mahal(X, X), expected, rtol=1e-4 if offset else 1e-10)


def test_nan_spoils_its_own_row_in_y_and_all_rows_in_x(iris):
    holed = iris.copy()
    holed[1, 2] = np.nan
    assert np.isnan(mk.mahal(holed[:3], iris)).tolist() == [False, True, False]
    assert np.isnan(mk.mahal(iris[:3], holed)).all()


def test_a_collinear_sample_warns():
    with pytest.warns(mk.MatlabWarning, match="combination"):
        mk.mahal([1, 1], [[0, 0], [1, 1], [2, 2], [3, 3]])


def test_swapped_arguments_are_refused(iris):
    with pytest.raises(mk.MatlabError, match="comes second"):
        mk.mahal(iris, iris[:1])
