"""The privacy page's list of what the site stores. A test fails if it leaves out a model."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext

from games.actions.integrations.feed import KEPT
from games.actions.pruning import GUESTS_KEPT, NOTICES_KEPT
from games.outbound.smtp import LONGEST_WAIT

# Nothing in these is about a person.
IMPERSONAL = """
    auth.Group auth.Permission contenttypes.ContentType
    accounts.SignupCode accounts.SpentProof
    games.Heartbeat games.Lease games.Rerating games.DailyDeal
    venue.Identity venue.LegalPage venue.Banner venue.Backup
"""


class Stored(NamedTuple):
    title: str
    what: str
    how_long: str
    models: str = ""  # their labels, with spaces between


def stored_data() -> list[Stored]:
    numbers = {
        "session": settings.SESSION_COOKIE_AGE // (24 * 3600),
        "guest": GUESTS_KEPT.days,
        "notice": NOTICES_KEPT.days,
        "feed": KEPT.days,
        "mail": LONGEST_WAIT.days,
        "hours": settings.BACKUP_HOURS,
        "backups": settings.BACKUPS_KEPT,
    }
    rows = [*_in_the_database(), *_elsewhere()]
    return [row._replace(how_long=row.how_long % numbers) for row in rows]


def _in_the_database() -> list[Stored]:
    until_deleted = gettext("Until you delete your account.")
    return [
        Stored(
            gettext("Your account"),
            gettext(
                "Your name, email addresses, a hash of your password, any second factor or "
                "passkey, when you joined and last signed in, and how far the site trusts your "
                "text. Your time zone, language, settings such as safe mode, and vacations, and "
                "your year of birth if you give it. A guest has a nickname in place of a name, an "
                "address and a password. While safe mode is on, a hash of the password that turns "
                "it off."
            ),
            gettext(
                "Until you delete it. A guest who has no match, event, daily race, report or line "
                "in the staff's log is deleted after %(guest)s days without a visit."
            ),
            "accounts.User account.EmailAddress account.EmailConfirmation mfa.Authenticator "
            "games.Vacation",
        ),
        Stored(
            gettext("Signing in"),
            gettext(
                "A session for each browser that is signed in. For an account, also its network "
                "address, its kind of browser, and when it was first and last seen."
            ),
            gettext(
                "Until you sign out, or %(session)s days after the session last changed. A "
                "guest's is renewed on each day that they visit."
            ),
            "sessions.Session usersessions.UserSession",
        ),
        Stored(
            gettext("Matches and ratings"),
            gettext(
                "Your seats and invitations, every move with its time, your reaction times and "
                "your connection's delay in races, results, ratings and reviews."
            ),
            gettext(
                "For good, since other players' histories rest on them. Once you delete your "
                "account they stand under “Former player” and a number."
            ),
            "games.Match games.Seat games.Invitation games.Turn games.Rating games.Review",
        ),
        Stored(
            gettext("Playing alone"),
            gettext("Your puzzles, practice scores and daily races, with their times."),
            until_deleted,
            "games.StoredPuzzle games.PuzzlePlay games.PracticeRun games.DailyRun",
        ),
        Stored(
            gettext("Chat, notes and people"),
            gettext(
                "What you say in chat, your private notes, and whom you follow, mute or block."
            ),
            until_deleted,
            "games.Message games.Note accounts.Relation",
        ),
        Stored(
            gettext("Tournaments, series and leagues"),
            gettext(
                "Who runs and enters each, its description, pairings, standings and log. At an "
                "event in person, also the names that its director types in."
            ),
            gettext(
                "For good. Deleting your account takes your account's name off them, and erases "
                "your messages as a director."
            ),
            "games.Tournament games.Entrant games.Round games.Table games.LogEntry games.Chore "
            "games.StoredStandings games.Series games.SeriesEvent games.DateChange games.League "
            "games.Signup games.Season games.Division games.Placing",
        ),
        Stored(
            gettext("Clubs"),
            gettext("Members and their roles, requests, invitations, bans and announcements."),
            gettext(
                "Your membership until you leave, and an unanswered request or invitation for "
                "%(notice)s days. The rest until it is removed or the club closes, when only its "
                "name and events stay."
            ),
            "games.Club games.Membership games.Candidate games.Announcement",
        ),
        Stored(
            gettext("Invited addresses"),
            gettext("If an organiser invites an email address, a hash of that address."),
            gettext("Until a day after the tournament ends, or for a club %(notice)s days."),
            "games.AddressInvitation games.ClubAddress",
        ),
        Stored(
            gettext("Notices"),
            gettext(
                "Your inbox, and the address and keys of each browser that you turn push on in."
            ),
            gettext(
                "A notice for %(notice)s days, or as long as its match or tournament lasts. A "
                "browser until you turn push off, sign it out, or its push service says that it is "
                "gone."
            ),
            "games.Notice games.PushDevice",
        ),
        Stored(
            gettext("Mail on its way"),
            gettext("Each mail and its address."),
            gettext("Until it is sent, or given up after %(mail)s days at most."),
            "games.QueuedMail",
        ),
        Stored(
            gettext("Programs"),
            gettext(
                "Hashes of your tokens and when each was last used, your apps and those that you "
                "let in, your webhooks, and when your bots were last online."
            ),
            gettext("Until you remove them or delete your account. Apps' tokens also expire."),
            "accounts.ApiToken accounts.Ticket games.Webhook games.Presence "
            "oauth2_provider.Application oauth2_provider.AccessToken oauth2_provider.RefreshToken "
            "oauth2_provider.Grant oauth2_provider.IDToken oauth2_provider.DeviceGrant",
        ),
        Stored(
            gettext("News for programs"),
            gettext(
                "A feed of what happens in your matches and events, and what webhooks were sent."
            ),
            gettext("For %(feed)s days."),
            "games.Feed games.FeedEvent games.Delivery games.ClubMessage",
        ),
        Stored(
            gettext("Reports and staff"),
            gettext(
                "Reports by or about you, with a copy of what was reported, signs of unfair play "
                "in races, and a log of what staff have done. Any text of yours that staff hid, "
                "and any name that they changed, so that they can undo it."
            ),
            gettext(
                "Hidden text and former names until you delete your account. The rest for good."
            ),
            "games.Report games.FairPlayFlag admin.LogEntry games.StaffAction games.HiddenText "
            "accounts.FormerName",
        ),
    ]


def _elsewhere() -> list[Stored]:
    up_to_the_host = gettext("As long as the host keeps them.")
    scheduled = gettext(
        "The site makes one every %(hours)s hours, and keeps the last %(backups)s. The host may "
        "keep others."
    )
    logged = [gettext("Errors.")]
    if settings.REQUEST_LOG:
        logged.append(gettext("The network address, time and path of every request."))
    if settings.HAS_NO_MAIL_SERVER:
        logged.append(gettext("Mail about accounts, since this site cannot send it."))
    logged.append(gettext("A server in front of the site may keep its own."))
    return [
        Stored(
            gettext("In your browser"),
            gettext(
                "Cookies that keep you signed in, protect forms and carry a message to the next "
                "page. Your theme, sound, progress in lessons and which chat you have read. Until "
                "you close the tab, also your last tap and the table that you were at."
            ),
            gettext("Cookies for a year at most, and the rest until you clear it."),
        ),
        Stored(
            gettext("Counting requests"),
            gettext("By account and network address, to stop floods and guessed passwords."),
            gettext("Only in memory, and never in the database."),
        ),
        Stored(gettext("Logs"), " ".join(logged), up_to_the_host),
        Stored(
            gettext("Backups"),
            gettext("Copies of the database, which still hold what was deleted later."),
            scheduled if settings.BACKUP_DIR else up_to_the_host,
        ),
    ]
