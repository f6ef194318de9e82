import pytest
from sklearn.utils.estimator_checks import check_estimator

from osmia import models


@pytest.mark.parametrize("name", models.__all__)
def test_scikit_learns_own_checks_accept_it(name):
    outcomes = check_estimator(getattr(models, name)(), on_skip=None)
    unpassed = {outcome["check_name"] for outcome in outcomes if outcome["status"] != "passed"}
    # That one is for GPU arrays, which Osmia does not take.
    assert unpassed <= {"check_array_api_input"}
