import pytest

from games.rosters.export import text_cell, workbook
from games.rosters.roster import parse_roster
from tests.support.workbooks import cells_of


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@al", "\t=1", " =1", "007", "1e5", "1-2", "TRUE", "March1", "sep-2"],
)
def test_what_a_spreadsheet_would_convert_is_marked_as_text(text):
    assert text_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "al", "Zoë#1234", "e5", "may", "marco1", "a-1"])
def test_plain_names_are_left_alone(text):
    assert text_cell(text) == text


def test_an_exported_name_reads_back():
    assert parse_roster(text_cell("007"), set).rows[0].username == "007"


def test_a_workbook_keeps_every_name_as_it_is():
    names = [
        "=1+1",
        "{=A1}",
        "007",
        "TRUE",
        "http://a.example",
        "<r><t>x</t></r>",
        "_x0041_",
        "Zoë",
    ]
    rows = [[name, 1.5, None] for name in names]
    assert cells_of(workbook("s", ["a", "b", "c"], rows))[1:] == [[n, 1.5, ""] for n in names]
