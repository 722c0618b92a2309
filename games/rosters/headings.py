"""Tells titles and column labels from people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.rosters.candidates import is_address, is_number, name_in
from games.rosters.lines import Line


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Labels are compared in lower case, without spaces, punctuation or a plural s.
_USERNAME_LABELS = _words(
    "username user login handle nick nickname account accountname alias screenname antsite "
    "antsitename antsiteusername benutzername benutzer pseudo identifiant usuario gebruikersnaam"
)
_NAME_LABELS = _words(
    "name player playername member membername participant entrant person people invitee "
    "displayname fullname spieler mitglied mitglieder teilnehmer nom joueur nombre jugador "
    "nome naam"
)
_OTHER_LABELS = _words(
    "email emailaddress mail mailaddress emailadresse address courriel correo contact firstname "
    "lastname surname givenname familyname forename vorname nachname prénom apellido id no nr "
    "number rating elo club team phone telephone mobile city country note comment joined date "
    "paid place rank point score status timestamp"
)
_LABELS = _USERNAME_LABELS | _NAME_LABELS | _OTHER_LABELS
_TITLE_WORDS = _words(
    "club member membership player list roster entrant entries participant invitation invite "
    "invitee tournament league season championship evening export exported report generated "
    "updated sheet table antsy ants open cup group team night society friend verein mitglieder "
    "teilnehmer liste"
)
_MOST_LINES = 10
_SAMPLE_LINES = 50


@dataclass(frozen=True)
class Heading:
    lines: int = 0  # how many of the first lines it takes
    labels: tuple[str, ...] = ()  # the last of those lines, if it labels columns

    @property
    def name_columns(self) -> list[int] | None:
        """Where usernames are, so that a first name or a town invites no stranger.

        None if the labels do not say.
        """
        keys = [_keys(label) for label in self.labels]
        for wanted in (_USERNAME_LABELS, _NAME_LABELS):
            if columns := [at for at, key in enumerate(keys) if key & wanted]:
                return columns
        if len(keys) < 2:
            return None
        return [at for at, label in enumerate(self.labels) if not is_label(label)]


def heading_of(lines: Sequence[Line]) -> Heading:
    titles = 0
    for at, line in enumerate(lines[:_MOST_LINES]):
        below = lines[at + 1 : at + 1 + _SAMPLE_LINES]
        # Further down a plain list, "player" is somebody's name.
        may_label = at == titles or len(line.filled) > max(len(each.filled) for each in lines[:at])
        if may_label and _labels_columns(line, below):
            # A title such as "Members" can pass for a label, with the real labels under it.
            if below and len(line.filled) == 1 and _labels_columns(below[0], below[1:]):
                titles = at + 1
                continue
            return Heading(at + 1, line.cells)
        if any(map(is_address, line.filled)):
            break
        if at == titles and below and _is_title(line, below):
            titles += 1
    return Heading(titles)


def _labels_columns(line: Line, below: Sequence[Line]) -> bool:
    cells = line.filled
    if any(is_address(cell) or is_number(cell) for cell in cells):
        return False
    known = sum(map(is_label, cells))
    if known == len(cells):
        return True
    if len(cells) < 2 or not below:
        return False
    if known >= 2:
        return True
    # Labels in any language: words above a column that is all addresses, or all numbers.
    for at, cell in enumerate(line.cells):
        column = [each.cells[at] for each in below if at < len(each.cells) and each.cells[at]]
        if cell and column and (all(map(is_address, column)) or all(map(is_number, column))):
            return True
    return known > 0 and len(below[0].cells) == len(line.cells) and is_label(cells[0])


def _is_title(line: Line, below: Sequence[Line]) -> bool:
    text = " ".join(line.filled)
    if len(line.filled) > 1:
        return False
    if text.endswith(":") or text.startswith("#"):
        return True
    words = text.split()
    if any(_is_one_of(word, _TITLE_WORDS) for word in words):
        return True
    if name_in(text):
        return False
    if len(words) > 3 or any(map(is_number, words[1:])):
        return True
    # Two or three words could be someone's full name, unless they are set apart from the rest.
    gaps = [later.number - earlier.number for earlier, later in pairwise([line, *below[:2]])]
    return gaps[0] > gaps[-1] or all(len(each.filled) > 1 for each in below)


def is_label(cell: str) -> bool:
    """Also one made of several: "Team name"."""
    return cell == "#" or any(_keys(cell)) or all(map(_key, cell.split() or [""]))


def _is_one_of(word: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint({_letters(word), _letters(word).removesuffix("s")})


def _keys(label: str) -> set[str]:
    """What a column may hold: "Name or email" holds either."""
    keys = {_key(part) for part in re.split("/| or ", label.lower())}
    return keys if all(keys) else set()


def _key(label: str) -> str:
    """Empty unless it is a known label. "Email (work)" is one, and "player1" is not."""
    letters = _letters(label.partition("(")[0]).removeprefix("your")
    forms = (letters, letters.removesuffix("s"), letters.removesuffix("es"))
    return next((form for form in forms if form in _LABELS), "")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
