import pytest

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules.fields import DieStep


@pytest.mark.parametrize("written", ["10", 10, "d10", "1d10", "D 10"])
def test_a_die_may_be_given_by_its_sides(written):
    assert DieStep(id="strength").parse(written) == "d10"


@pytest.mark.parametrize("written", ["14", 18, "112", "2d6"])
def test_a_score_is_not_taken_for_a_die(written):
    with pytest.raises(Refusal):
        DieStep(id="strength").parse(written)
