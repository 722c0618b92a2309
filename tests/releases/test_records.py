from pathlib import Path

import pytest

from antsite import verify


@pytest.mark.parametrize("record", sorted(Path(__file__).parent.glob("*/*_record.json")))
def test_a_released_record_verifies(record, capsys):
    assert verify.main([str(record)]) == 0
    assert ": verified." in capsys.readouterr().out
