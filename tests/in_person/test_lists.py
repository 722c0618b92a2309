"""A list's names become entrants."""

import pytest

from tests.support.hall import FOUR, Hall, club_with
from tests.support.workbooks import ods, xlsx

TWO = ["Ada Okafor", "Zoë Bär"]


def findings(hall, text, route="invitations", **more):
    rows = hall.order(route, list=text, **more)["results"]
    return [(row["finding"], row["name"] or row["username"]) for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Okafor\nZoë Bär",
        "Ada Okafor, Zoë Bär",
        "Name\n1. Ada Okafor\n\n2. Zoë  Bär\n",
        "Thursday\nNo.;Who;Paid\n1;Ada Okafor;yes\n2;Zoë Bär;yes",
        "Mail,Who\nada@example.org,Ada Okafor\nzoe@example.org,Zoë Bär",
        "Ada Okafor <ada@example.org>\nZoë Bär <zoe@example.org>",
    ],
)
def test_lists_as_people_keep_them_give_the_same_entrants(al, text):
    hall = Hall(al)
    assert findings(hall, text, "invitations/preview")[-2:] == [("enters", name) for name in TWO]
    assert hall.names() == []
    findings(hall, text)
    assert hall.names() == TWO
    assert findings(hall, text)[-2:] == [("already", name) for name in TWO]
    assert hall.names() == TWO


@pytest.mark.parametrize("workbook", [xlsx, ods])
def test_a_workbook_gives_the_same_and_a_second_sheet_is_asked_about(al, workbook):
    hall, rows = Hall(al), [["Player", "Board"], [TWO[0], 1], [TWO[1], 2]]
    path = f"{hall.path}/invitations"
    assert "sheet" in al.upload(path, workbook(Old=rows, New=rows), expect=400)["fields"]
    al.upload(path, workbook(Cover=[["Thursday"]], People=rows))
    assert hall.names() == TWO


def test_all_columns_together_make_a_whole_name(al):
    hall = Hall(al)
    findings(hall, "1,Ada,Okafor,ada@example.org\n2,Zoë,Bär,", column=0)
    assert hall.names() == TWO


def test_a_repeat_and_what_is_no_name_are_pointed_out(al):
    hall = Hall(al)
    found = findings(hall, f"Ada\nADA\n???\n{'x' * 61}\n@nobody")
    assert [finding for finding, _ in found] == ["enters", "repeat", "nobody", "nobody", "nobody"]
    assert hall.names() == ["Ada"]


def test_only_a_members_name_or_a_marked_one_is_an_account(al, bo, cy):
    hall = Hall(al, club=club_with(al, bo))
    assert findings(hall, "Bo\nCy") == [("enters", "bo"), ("enters", "Cy")]
    by_name = {row["username"]: row["by_name"] for row in hall.view()["standings"]}
    assert (by_name, cy.inbox()) == ({"bo": False, "Cy": True}, [])
    for text in ("@cy\nx@example.org", "username\ncy\n"):
        other = Hall(al)
        assert ("new", "cy") in findings(other, text)
        assert (other.names(), cy.get(other.path)["you"]["state"]) == ([], "invited")


def test_a_list_enters_no_member_who_blocks_or_is_disqualified(al, bo, cy):
    hall = Hall(al, club=club_with(al, bo, cy))
    hall.join(cy)
    hall.order("disqualify", player="cy")
    bo.put("/me/relations/block/al")
    findings(hall, "bo\ncy")
    assert hall.names() == []


def test_a_list_that_does_not_fit_adds_nobody(al):
    hall = Hall(al, max_entrants=3)
    assert "room for 3" in hall.order("invitations", 409, list="\n".join(FOUR))["detail"]
    assert hall.names() == []


def test_a_list_after_the_start_adds_latecomers(al):
    hall = Hall.started(al, FOUR)
    findings(hall, "Eve\nFay")
    assert (hall.points()["Eve"], hall.points()["Fay"]) == (0.5, 0.5)


def test_a_long_list_is_entered_in_batches(al, django_assert_max_num_queries):
    hall, names = Hall(al), [f"Player {number}" for number in range(120)]
    with django_assert_max_num_queries(70):
        findings(hall, "\n".join(names))
    assert hall.names() == names
