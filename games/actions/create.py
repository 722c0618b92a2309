"""Opening a table."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from hashlib import sha256

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts.models import User
from accounts.names import is_valid_name
from games.actions.limits import count_new_match
from games.actions.seating import seat_player, start_if_full
from games.actions.store import save
from games.errors import IdempotencyKeyReused, Invalid
from games.models import Game, Invitation, Match
from games.models.match import DEFAULT_TURN_SECONDS
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.grid import HILLS_FOR_PLAYERS
from games.rules.antsy.ruleset import CURRENT

FIRST_PLAYER_CHOICES = ("random", "rulebook")


@dataclass(frozen=True)
class NewMatch:
    game: str = Game.ANTSY
    seats: int | None = None  # by default as many as are named, and at least two
    invite: Sequence[str] = ()
    bots: Sequence[str] = ()
    rated: bool = False
    private: bool = False
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    first_player: str = "random"
    burned_ants: bool = False


def create_match(creator: User, wish: NewMatch, now: datetime, key: str = "") -> Sitting:
    """A repeat with the same idempotency `key` gets the first one's match."""
    digest = sha256(json.dumps(asdict(wish)).encode()).hexdigest() if key else ""
    if earlier := _made_earlier(creator, key, digest):
        return earlier
    if wish.game != Game.ANTSY:
        raise Invalid.field("game", "Only antsy can be played on this site.")
    invitees = _invitees(creator, wish.invite)
    seat_count = _seat_count(wish, named=1 + len(invitees) + len(wish.bots))
    if wish.rated:
        _check_can_be_rated(wish, [creator, *invitees])
    count_new_match(creator, now)

    match = Match(
        game=wish.game,
        ruleset=CURRENT.name,
        options={"first_player": wish.first_player},
        rated=wish.rated,
        private=wish.private,
        seat_count=seat_count,
        turn_seconds=wish.turn_seconds,
        creator=creator,
        idempotency_key=key,
        request_digest=digest,
        created_at=now,
    )
    try:
        return _open_table(Sitting(match, [], invitees, None), creator, wish, now)
    except IntegrityError:
        if earlier := _made_earlier(creator, key, digest):
            return earlier
        raise


@transaction.atomic
def _open_table(sitting: Sitting, creator: User, wish: NewMatch, now: datetime) -> Sitting:
    match = sitting.match
    match.save(force_insert=True)
    Invitation.objects.bulk_create(Invitation(match=match, user=user) for user in sitting.invitees)
    seat_player(sitting, creator, burned_ants=wish.burned_ants)
    # Sorted, so that two requests which both create bot accounts cannot deadlock.
    levels = sorted(wish.bots)
    for index, level in enumerate(levels):
        seat_player(sitting, _site_bot(level, levels[:index].count(level)), bot_level=level)
    start_if_full(sitting, now)
    save(sitting)
    return sitting


def _made_earlier(creator: User, key: str, digest: str) -> Sitting | None:
    match = Match.objects.filter(creator=creator, idempotency_key=key).first() if key else None
    if match and match.request_digest != digest:
        raise IdempotencyKeyReused("You have used that Idempotency-Key for a different request.")
    return load_sitting(match.id) if match else None


def _invitees(creator: User, names: Sequence[str]) -> list[User]:
    invitees: list[User] = []
    for name in (name.strip().removeprefix("@") for name in names):
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None or not is_valid_name(name):
            raise Invalid.field("invite", f"No player is called “{name[:40]}”.")
        if user == creator:
            raise Invalid.field("invite", "You have a seat already, so do not invite yourself.")
        if user not in invitees:
            invitees.append(user)
    return invitees


def _seat_count(wish: NewMatch, named: int) -> int:
    seats = max(named, 2) if wish.seats is None else wish.seats
    if seats not in HILLS_FOR_PLAYERS:
        raise Invalid.field("seats", "Antsy is for 2, 3 or 4 players.")
    if named > seats:
        raise Invalid.field(
            "seats", f"You, your guests and the bots need {named} seats, not {seats}."
        )
    return seats


def _check_can_be_rated(wish: NewMatch, players: list[User]) -> None:
    if wish.bots:
        raise Invalid.field("rated", "A match with the site's bots cannot be rated.")
    if len({player.is_bot for player in players}) > 1:
        raise Invalid.field("rated", "A match between people and bot accounts cannot be rated.")
    if wish.turn_seconds is None:
        raise Invalid.field("rated", "A rated match needs a clock: set turn_seconds.")
    if wish.first_player != "random":
        raise Invalid.field("rated", "In a rated match the first player is random.")


def _site_bot(level: str, seated_already: int) -> User:
    # No player can register these names, because they hold a space.
    name = f"{level.capitalize()} Bot" + (f" {seated_already + 1}" if seated_already else "")
    defaults = {"is_bot": True, "password": make_password(None)}
    return User.objects.get_or_create(username=name, defaults=defaults)[0]
