import pytest

from ledger.errors import BadInput
from ledger.journal.encoding import encode


@pytest.mark.parametrize(("value", "cause"), [(2**64, "number larger"), ("bad\udcff", "not valid Unicode")])
def test_what_a_user_typed_and_cannot_be_stored_is_refused_as_input(value, cause):
    with pytest.raises(BadInput, match=cause):
        encode({"steps": [value]})


def test_a_value_that_is_not_plain_data_is_our_own_fault():
    with pytest.raises(TypeError):
        encode({"cards": {"7H"}})
