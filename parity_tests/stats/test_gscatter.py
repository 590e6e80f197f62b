import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import matkmeans as mk
from matkmeans.plots.figures import write_figure

x = [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("g", "expected"),
    [
        ([10, 2, np.nan, 2], {"2": [1, 3], "10": [0]}),
        (["b", "", "a", np.nan], {"b": [0], "a": [2]}),
        (pd.Categorical(["a", "z", None, "a"], ["z", "unused", "a"]), {"z": [1], "a": [0, 3]}),
        (pd.array([2, None, 1, 1], "Int64"), {"1": [2, 3], "2": [0]}),
        (np.ma.masked_equal([5, 0, 5, 6], 0), {"5": [0, 2], "6": [3]}),
        ([["u", "u", "v", "u"], [2, 1, 1, 2]], {"u,1": [1], "u,2": [0, 3], "v,1": [2]}),
    ],
)
def test_groups_and_their_order(ax, g, expected):
    lines = mk.gscatter(ax, x, x, g)
    assert [(line.get_label(), line.get_xdata().tolist()) for line in lines] == list(expected.items())


def test_styles_repeat_and_empty_ones_are_defaults(ax):
    lines = mk.gscatter(ax, x, x, [1, 2, 3, 3], "rg", "ox", [], "off", "a", "b", "filled")
    assert [line.get_color() for line in lines] == [(1, 0, 0), (0, 1, 0), (1, 0, 0)]
    assert [line.get_marker() for line in lines] == ["o", "x", "o"]
    assert lines[0].get_markerfacecolor() == (1, 0, 0)
    assert (ax.get_legend(), ax.get_xlabel(), ax.get_ylabel()) == (None, "a", "b")


def test_users_text_stays_text(ax):
    names = [r"$\bad$", "_hidden"]
    mk.gscatter(pd.Series(x, name=names[0]), x, names * 2, ax=ax)
    write_figure(ax, io.BytesIO(), "png")
    assert [text.get_text() for text in ax.get_legend().get_texts()] == names
    assert ax.get_xlabel() == names[0]


def test_a_blank_subplot_is_used_and_a_full_one_is_left_alone():
    blank = plt.subplot(1, 2, 2)
    assert mk.gscatter(x, x, x)[0].axes is blank
    assert mk.gscatter(x, x, x)[0].axes is not blank


def test_colours_by_name(ax):
    named, lettered = (mk.gscatter(ax, [1, 2], [1, 2], [1, 2], clr) for clr in (["red", "Black"], "rk"))
    assert [line.get_color() for line in named] == [line.get_color() for line in lettered]
