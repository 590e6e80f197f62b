import pytest

from matkmeans import MatlabError
from matkmeans.conventions.outputs import check_nargout, first_outputs


def test_one_output_comes_bare_and_more_as_a_tuple():
    assert [first_outputs("abc", check_nargout(count, "f", 3)) for count in (1, 2.0)] == ["a", ("a", "b")]


@pytest.mark.parametrize("nargout", [0, 4, 1.5, "2"])
def test_an_impossible_count_is_refused(nargout):
    with pytest.raises(MatlabError, match="nargout"):
        check_nargout(nargout, "f", 3)
