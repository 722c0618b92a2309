"""What a webhook says in a chat, in the active language and time zone."""

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from games.models import (
    ClubEventType,
    ClubMessage,
    EventType,
    FeedEvent,
    LogKind,
    Match,
    Notice,
    NoticeKind,
    Season,
    Stage,
    Tournament,
    Webhook,
)
from games.queries.strangers import is_run_for
from games.queries.tournaments import LoadedTournament, podium
from games.serializers.chat_formats import ChatLine
from games.serializers.notices import notice_text
from games.serializers.wording import names, ordinal

_MOST_NAMED = 6
_AS_NOTICES: dict[str, str] = {
    EventType.INVITED: NoticeKind.INVITATION,
    EventType.YOUR_TURN: NoticeKind.YOUR_TURN,
    EventType.MATCH_FINISHED: NoticeKind.RESULT,
}


def trial_line(webhook: Webhook) -> ChatLine:
    owner = webhook.club or webhook.user
    name = webhook.club.name if webhook.club else webhook.user.display_name
    return _line(name, gettext("This is a test. News will appear here."), owner.get_absolute_url())


def player_line(event: FeedEvent) -> ChatLine:
    """It starts with their name, since others may read the channel."""
    if event.match:
        text, path = _of_match(event, event.match), event.match.get_absolute_url()
    elif event.tournament:
        text, path = _of_tournament(event, event.tournament), event.tournament.get_absolute_url()
    else:
        text = gettext("A webhook of yours kept failing, and was disabled.")
        path = reverse("webhooks")
    return _line(event.user.display_name, text, path)


def club_line(message: ClubMessage) -> ChatLine:
    club, tournament = message.webhook.club, message.tournament
    assert club
    if message.season:
        text, path = _of_season(message, message.season), message.season.league.get_absolute_url()
    elif tournament is None:
        assert message.announcement
        text, path = message.announcement.text, club.get_absolute_url()
    elif message.type == ClubEventType.TOURNAMENT_CREATED:
        text, path = _made(tournament), tournament.get_absolute_url()
    elif message.type == ClubEventType.TOURNAMENT_ROUND:
        text = _paired(tournament, tournament.name, message.round)
        path = f"{tournament.get_absolute_url()}?tab=pairings"
    else:
        text, path = _ended(tournament, tournament.name), tournament.get_absolute_url()
        if tournament.status == Stage.FINISHED:
            text = f"{text} {_podium(tournament)}"
    return _line(club.name, text, path)


def _line(name: str, news: str, path: str) -> ChatLine:
    text = gettext("%(event)s: %(news)s") % {"event": name, "news": news}
    return ChatLine(text, settings.SITE_URL + path)


def _of_match(event: FeedEvent, match: Match) -> str:
    if kind := _AS_NOTICES.get(event.type):
        return notice_text(Notice(user=event.user, match=match, kind=kind))
    facts = {"game": match.get_game_display()}
    if event.type == EventType.TABLE_CLOSED:
        return gettext("A table for %(game)s, or your invitation to it, has gone.") % facts
    facts["names"] = names(seat.user for seat in match.seats.exclude(user=event.user))
    return gettext("Your %(game)s match against %(names)s has begun.") % facts


def _of_tournament(event: FeedEvent, tournament: Tournament) -> str:
    name = tournament.name if is_run_for(tournament, event.user) else gettext("Tournament")
    facts = {"event": name}
    match event.type:
        case EventType.TOURNAMENT_INVITED:
            return gettext("You are invited to the tournament “%(event)s”.") % facts
        case EventType.TOURNAMENT_ROUND:
            begun = tournament.log.filter(kind=LogKind.ROUND, at__lte=event.at).order_by("pk")
            entry = begun.last()
            return _paired(tournament, name, entry.facts["round"] if entry else 1)
        case EventType.TOURNAMENT_ENDED:
            return _ended(tournament, name)
    return gettext("“%(event)s” has a message or a ruling for you.") % facts


def _of_season(message: ClubMessage, season: Season) -> str:
    facts = {"number": season.number, "league": season.league.name}
    if message.type == ClubEventType.SEASON_STARTED:
        return gettext("Season %(number)s of “%(league)s” has begun.") % facts
    return gettext("Season %(number)s of “%(league)s” is over, and the tables are in.") % facts


def _made(tournament: Tournament) -> str:
    facts = {"event": tournament.name, "game": tournament.get_game_display()}
    if tournament.starts_at is None:
        return gettext("“%(event)s” (%(game)s) is open for entries.") % facts
    facts["when"] = date_format(timezone.localtime(tournament.starts_at), "D j M, H:i T")
    return gettext("“%(event)s” (%(game)s) is open for entries, and starts on %(when)s.") % facts


def _paired(tournament: Tournament, name: str, number: int | None) -> str:
    facts = {"event": name, "round": number}
    if tournament.all_at_once:
        return gettext("Every round of “%(event)s” is paired.") % facts
    return gettext("Round %(round)s of “%(event)s” is paired.") % facts


def _ended(tournament: Tournament, name: str) -> str:
    facts = {"event": name}
    if tournament.status == Stage.CANCELLED:
        return gettext("“%(event)s” was cancelled.") % facts
    return gettext("“%(event)s” is over.") % facts


def _podium(tournament: Tournament) -> str:
    steps = podium(LoadedTournament(tournament))
    named = [f"{ordinal(n)} {each.player.display_name}" for n, step in steps for each in step]
    return ", ".join(named[:_MOST_NAMED] + ["…"] * (len(named) > _MOST_NAMED))
