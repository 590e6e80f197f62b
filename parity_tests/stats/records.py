"""Replaying fixtures/matlab/companions.json.

A case's `seed` goes to ``rng`` (null: nothing is drawn). Its `data` is "fisheriris" or named arrays, each
inline or a `stack` of blocks drawn in order. Keys of `expect` may carry MATLAB subscripts, `tol` is
absolute, and shapes are compared without their unit dimensions.
"""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import matkmeans as mk

RECORDS = Path(__file__).parents[2] / "fixtures" / "matlab" / "companions.json"


def cases(*functions):
    """The reproduced cases of these functions, for ``pytest.mark.parametrize``."""
    every = json.loads(RECORDS.read_text(encoding="utf-8"))["cases"]
    found = [pytest.param(c, id=c["id"]) for c in every if c["function"] in functions and c["reproduced"]]
    assert found
    return found


def load_data(case):
    """Seed the global stream as the case does, and give its arrays by name."""
    if case["seed"] is not None:
        mk.rng(case["seed"])
    if case["data"] == "fisheriris":
        from sklearn.datasets import load_iris

        iris = load_iris()
        return {"X": iris.data, "species": iris.target_names[iris.target]}
    return {name: _array(recipe) for name, recipe in (case["data"] or {}).items()}


def assert_expected(case, outputs):
    for key, expected in case["expect"].items():
        actual = _subscripted(outputs, key)
        try:
            numbers = np.array(expected, dtype=float)
        except ValueError:
            assert actual == expected, key
        else:
            actual = np.squeeze(np.asarray(actual, dtype=float))
            np.testing.assert_allclose(actual, numbers.squeeze(), 0, case["tol"], err_msg=key, strict=True)


def _array(recipe):
    if isinstance(recipe, dict):
        return np.vstack([_block(block) for block in recipe["stack"]])
    return np.array(recipe, dtype=float)


def _block(block):
    if block["draw"] == "mvnrnd":
        return mk.mvnrnd(block["mu"], block["sigma"], block["n"])
    return getattr(mk, block["draw"])(*block["size"]) * block.get("times", 1) + block.get("plus", 0)


def _subscripted(outputs, key):
    name, subscripts = re.fullmatch(r"(\w+)(?:\((.*)\))?", key).groups()
    if subscripts is None:
        return outputs[name]
    slices = tuple(_slice(subscript) for subscript in subscripts.split(","))
    return (np.ravel(outputs[name], "F") if len(slices) == 1 else outputs[name])[slices]


def _slice(subscript):
    if subscript == ":":
        return slice(None)
    first, _, last = subscript.partition(":")
    return slice(int(first) - 1, int(last or first))
