"""A tournament's terms, in words."""

from datetime import timedelta

from django.utils.translation import gettext, ngettext

from games.models import Format, Tournament
from games.serializers.tournaments import length_json
from games.serializers.wording import clock, span


def headline_terms(tournament: Tournament) -> list[str]:
    game = tournament.get_game_display()
    terms = [gettext("Rated %(game)s") % {"game": game} if tournament.rated else game]
    if tournament.in_person:
        terms.append(gettext("in person"))
    if tournament.format == Format.SWISS:
        count = tournament.swiss_rounds or 0
        swiss = ngettext("Swiss, %(count)s round", "Swiss, %(count)s rounds", count)
        terms.append(swiss % {"count": count})
    else:
        double = gettext("Double round robin")
        terms.append(double if tournament.double else tournament.get_format_display())
    if tournament.table_size > 2:
        terms.append(gettext("tables of %(size)s") % {"size": tournament.table_size})
    if tournament.turn_seconds:
        terms.append(clock(tournament.turn_seconds, tournament.bank_seconds))
    if tournament.members_only:
        terms.append(gettext("members only"))
    return terms


def small_print(tournament: Tournament) -> list[str]:
    facts = {
        "limit": _span(tournament.round_seconds or 0),
        "lowest": tournament.min_rating,
        "highest": tournament.max_rating,
    }
    clauses = [
        (tournament.all_at_once, gettext("All matches start at once.")),
        (
            tournament.round_seconds,
            gettext("Each round has %(limit)s on the clock.")
            if tournament.in_person
            else gettext("After %(limit)s, unfinished matches are placed as they stand."),
        ),
        (tournament.min_rating is not None, gettext("The lowest rating to join is %(lowest)s.")),
        (tournament.max_rating is not None, gettext("The highest rating to join is %(highest)s.")),
        (
            tournament.needs_good_record,
            gettext("It is for players who finish: one time-out in five matches is allowed."),
        ),
        (tournament.check_in, gettext("Check in during the half hour before the start.")),
        (
            tournament.late_joining and not tournament.is_over,
            gettext("You can join late, for half a point."),
        ),
        (tournament.allow_bots, gettext("Bot accounts may enter.")),
        *(
            (tournament.options[name], gettext(checkbox.when_ticked))
            for name, checkbox in tournament.game_type.checkboxes().items()
        ),
    ]
    return [words % facts for applies, words in clauses if applies] + _unusual_choices(tournament)


def _unusual_choices(tournament: Tournament) -> list[str]:
    game = tournament.game_type
    chosen = game.completed(tournament.options)
    return [
        gettext("%(option)s: %(choice)s.")
        % {"option": gettext(menu.label), "choice": gettext(menu.choices[chosen[name]])}
        for name, menu in game.menus().items()
        if chosen[name] != game.options[name].default
    ]


def length_in_words(tournament: Tournament, entrants: int) -> str:
    if tournament.in_person:
        return ""
    length = length_json(tournament, entrants)
    rounds, usual, longest = length["rounds"], length["usual_seconds"], length["longest_seconds"]
    count = ngettext("%(count)s round.", "%(count)s rounds.", rounds) % {"count": rounds}
    if longest is None:
        return count + " " + gettext("With no clock and no time limit, it may never end.")
    if usual == longest:
        sentences = [gettext("It takes %(longest)s at most.")]
    elif tournament.is_live:
        sentences = [gettext("It takes about %(usual)s, and %(longest)s at most.")]
    else:
        match_at_worst = tournament.match_length.longest or 0
        sentences = [
            gettext("It takes about %(usual)s, going by %(matches)s recent matches here.")
            if length["measured_matches"]
            else gettext("It takes about %(usual)s, assuming that turns take half their time."),
            gettext("At worst it takes %(longest)s, since a match is stopped after %(limit)s.")
            if tournament.round_seconds and tournament.round_seconds <= match_at_worst
            else gettext("At worst it takes %(longest)s, plus vacations and extra time."),
        ]
    facts = {
        "usual": _span(usual or longest),
        "longest": _span(longest),
        "limit": _span(tournament.round_seconds or 0),
        "matches": length["measured_matches"],
    }
    return f"{count} {' '.join(sentences) % facts}"


def _span(seconds: int) -> str:
    return span(timedelta(seconds=seconds))
