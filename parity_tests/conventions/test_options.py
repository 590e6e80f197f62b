import numpy as np
import pytest

from matkmeans import MatlabError
from matkmeans.conventions.options import (
    choose,
    is_unset,
    listed,
    parse_pairs,
    real_number,
    switch,
    whole_number,
)

NAMES = ("Distance", "Display", "Start", "Starts")


@pytest.mark.parametrize(("typed", "meant"), [("dist", "Distance"), ("DISP", "Display"), ("start", "Start")])
def test_any_case_and_any_unique_prefix_will_do(typed, meant):
    assert choose(typed, NAMES, "Name") == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("dis", "ambiguous.*Distance, Display\\."), ("x", "Starts"), ("", "not known"), (3, "3")],
)
def test_other_names_are_refused_with_the_choices(typed, cause):
    with pytest.raises(MatlabError, match=cause):
        choose(typed, NAMES, "Name")


def test_the_last_of_a_name_wins_and_keywords_override_pairs():
    pairs = ("dist", 1, "Distance", 2, "disp", 3)
    options = parse_pairs("f", NAMES, pairs, {"Distance": None, "Display": 4}, {"START": 5})
    assert options == {"Distance": 2, "Display": 4, "Start": 5}


def test_a_name_without_a_value_is_refused():
    with pytest.raises(MatlabError, match="'dist'") as raised:
        parse_pairs("f", NAMES, ("dist",), {}, {})
    assert raised.value.identifier == "stats:f:BadParameter"


@pytest.mark.parametrize("value", [3, 3.0, np.uint8(3), np.float32(3), [3], np.array([[3.0]])])
def test_numbers_come_as_matlab_would_hold_them(value):
    assert (repr(whole_number(value, "k")), repr(real_number(value, "k"))) == ("3", "3.0")


@pytest.mark.parametrize("value", [0, -1, 2.5, np.nan, np.inf, True, "3", None, [], [1, 2], 1j])
def test_what_is_not_a_positive_integer_is_refused(value):
    with pytest.raises(MatlabError, match="k must be a positive integer"):
        whole_number(value, "k")


@pytest.mark.parametrize("value", ["3", None, [1, 2], 1j, 10**400])
def test_what_is_not_a_real_number_is_refused(value):
    with pytest.raises(MatlabError, match="one real number"):
        real_number(value, "x")


def test_switches():
    assert all(switch(value, "s") for value in ("on", "ON", True, 1, np.array([[1.0]])))
    assert not any(switch(value, "s") for value in ("off", "of", False, 0))
    for value in ("o", 2, None):
        with pytest.raises(MatlabError):
            switch(value, "s")


def test_matlabs_empty_matrix_is_unset():
    assert all(is_unset(value) for value in (None, [], (), np.zeros((0, 0))))
    assert not any(is_unset(value) for value in (0, False, [0], np.zeros(1)))


def test_a_long_list_is_cut_short():
    assert [listed("abc", most) for most in (3, 1)] == ["a, b, c", "a and 2 more"]
    assert listed([1, 2, 3], 2, ", ...") == "1, 2, ..."
