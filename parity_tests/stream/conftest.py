import pytest

import matkmeans as mk


@pytest.fixture(autouse=True)
def _new_session():
    """Each test starts where a new MATLAB does, and leaves no legacy mode behind."""
    mk.rng("default")
    yield
    mk.rng("default")
