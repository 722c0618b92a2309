"""What can be said in safe mode. Messages store the keys, so a key must never change."""

from games.core.translation import gettext_noop

# Emoji that plain system fonts have too.
PHRASES = {
    "hello": ("😀", gettext_noop("Hello!")),
    "good_luck": ("☘️", gettext_noop("Good luck!")),
    "nice_move": ("😎", gettext_noop("Nice move!")),
    "wow": ("😲", gettext_noop("Wow!")),
    "oops": ("😅", gettext_noop("Oops!")),
    "thinking": ("😕", gettext_noop("Let me think…")),
    "back_soon": ("☕", gettext_noop("Back soon!")),
    "thanks": ("😊", gettext_noop("Thank you!")),
    "good_game": ("✌️", gettext_noop("Good game!")),
    "again": ("😉", gettext_noop("Play again?")),
    "yes": ("😄", gettext_noop("Yes, please!")),
    "bye": ("😺", gettext_noop("Bye for now!")),
}
