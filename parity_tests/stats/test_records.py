import numpy as np
import pytest

import matkmeans as mk
from parity_tests.stats.records import assert_expected, cases, load_data


def named(names, outputs):
    return dict(zip(names.split(), outputs, strict=True))


@pytest.mark.parametrize("case", cases("zscore"))
def test_zscore(case):
    assert_expected(case, named("Z mu sigma", mk.zscore(load_data(case)["X"], **case["args"], nargout=3)))


@pytest.mark.parametrize("case", cases("normalize"))
def test_normalize(case):
    assert_expected(
        case, named("N C S", mk.normalize(load_data(case)["X"], *case["args"].values(), nargout=3))
    )


@pytest.mark.parametrize("case", cases("mahal"))
def test_mahal(case):
    assert_expected(case, {"d2": mk.mahal(**load_data(case))})


@pytest.mark.parametrize("case", cases("pca"))
def test_pca(case):
    X = load_data(case)["X"]
    if case["expect"].get("error"):
        with pytest.raises(mk.MatlabError, match="NaN"):
            mk.pca(X, **case["args"], nargout=1)
        return
    outputs = named("coeff score latent tsquared explained mu", mk.pca(X, **case["args"], nargout=6))
    coeff, score = outputs["coeff"], outputs["score"]
    outputs["reconstruction"] = score @ coeff.T
    if "coefforth" in case["expect"]:
        outputs["coefforth"] = coeff / X.std(axis=0, ddof=1)[:, None]
    if "mahal_of_score" in case["expect"]:
        outputs["mahal_of_score"] = mk.mahal(score, score)
    assert_expected(case, outputs)


@pytest.mark.parametrize("case", cases("pdist2"))
def test_pdist2(case):
    nargout = 2 if case["args"].keys() & {"Smallest", "Largest"} else 1
    outputs = mk.pdist2(**load_data(case), **case["args"], nargout=nargout)
    assert_expected(case, named("D I", outputs) if nargout == 2 else {"D": outputs})


@pytest.mark.parametrize("case", cases("pdist"))
def test_pdist_is_the_upper_triangle_of_pdist2(case):
    X = load_data(case)["X"]
    assert_expected(case, {"D": mk.pdist2(X, X, **case["args"])[np.triu_indices(len(X), 1)]})


@pytest.mark.parametrize("case", cases("gscatter"))
def test_gscatter(case, ax):
    data = load_data(case)
    lines = mk.gscatter(ax, data["X"][:, 0], data["X"][:, 1], data["species"])
    outputs = {
        "names": [text.get_text() for text in ax.get_legend().get_texts()],
        "counts": [len(line.get_xdata()) for line in lines],
        "colors255": 255 * np.array([line.get_color() for line in lines]),
    }
    assert_expected(case, outputs)


@pytest.mark.parametrize("case", cases("statset"))
def test_statset(case):
    options = dict(case["args"])
    structure = mk.statset(options.pop("base")) if "base" in options else mk.statset(**options)
    assert_expected(case, {"fieldnames": list(structure), **structure})
