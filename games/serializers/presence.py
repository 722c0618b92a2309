"""Bot accounts, and their ladder, as JSON."""

from typing import Annotated, TypedDict

from games.core.shapes import GameName, Time, doc
from games.queries.presence import Bot
from games.serializers.match import UserJson, user_json
from games.serializers.ratings import RatingJson, skill_json


class PresenceJson(TypedDict):
    online_until: Time
    ladder: Annotated[bool, doc("False, whatever was asked, if the site holds none.")]


class ChallengeJson(TypedDict):
    game: GameName
    invite: list[str]
    turn_seconds: int


class BotAccountJson(UserJson):
    online: bool
    rating: Annotated[RatingJson | None, doc("In the game that it last said it plays.")]
    challenge: Annotated[ChallengeJson | None, doc("A table that it would accept from you now.")]


class RungJson(BotAccountJson):
    place: Annotated[int | None, doc("Null until it could be on a leaderboard.")]


def bot_json(bot: Bot) -> BotAccountJson:
    challenge: ChallengeJson | None = None
    if bot.presence and bot.can_be_challenged:
        game, seconds = bot.presence.game, bot.presence.turn_seconds
        challenge = {"game": game, "invite": [bot.user.username], "turn_seconds": seconds}
    return {
        **user_json(bot.user),
        "online": bot.is_online,
        "rating": skill_json(bot.skill) if bot.presence else None,
        "challenge": challenge,
    }


def rung_json(place: int | None, bot: Bot) -> RungJson:
    return {"place": place, **bot_json(bot)}
