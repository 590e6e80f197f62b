import numpy as np
import pandas as pd
import pytest

import matkmeans as mk
from matkmeans.parity.running.matrices import read_matrix, read_numbers

nan = np.nan


@pytest.mark.parametrize(
    ("text", "pairs", "expected"),
    [
        ("a,b\n1,2\n3,?\n5,6\n", [], [[1, 2], [3, nan], [5, 6]]),
        ("1,,2\n3,,4\n", [], [[1, nan, 2], [3, nan, 4]]),
        ("x;y\n1,5;2\n3,25;4\n", [], [[1.5, 2], [3.25, 4]]),
        ("1 2\n3 4\n5 6\n", ["NumHeaderLines", 1], [[3, 4], [5, 6]]),
        ("a,b,c\n1,2,3\n4,5,6\n", ["Range", "b3"], [[5, 6]]),
        ("a,b,c\n1,2,3\n4,5,6\n", ["Range", "A:B"], [[1, 2], [4, 5]]),
    ],
)
def test_readmatrix(tmp_path, text, pairs, expected):
    (tmp_path / "data.csv").write_text(text)
    np.testing.assert_array_equal(read_matrix(tmp_path / "data", *pairs), expected)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [([], "'5%'"), (["Range", 3.0], "Write the Range"), (["Sheet", 2.0], "name"), (["Trim", 1], "not known")],
)
def test_readmatrix_refuses_what_it_could_get_wrong(tmp_path, pairs, cause):
    (tmp_path / "data.csv").write_text("a,b\n1,2\n3,4\n" + ("" if pairs else "4,5%\n"))
    with pytest.raises(mk.MatlabError, match=cause):
        read_matrix(tmp_path / "data.csv", *pairs)


def test_xlsread_trims_the_text_around_the_numbers(tmp_path):
    path = tmp_path / "book.xlsx"
    pd.DataFrame({"name": ["p", "q"], "x": [1, 2], "y": [3, 4]}).to_excel(path, index=False, startcol=1)
    assert read_numbers(path).tolist() == [[1, 3], [2, 4]]
    assert read_numbers(path, "Sheet1", "D2:D3").tolist() == [[3], [4]]
