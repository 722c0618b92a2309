"""What a bot's author lets it agree to."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.core.game_type import Json
from games.core.paces import USUAL_PACE
from games.offline.seen import GAME, RULESET_NAMES


@dataclass(frozen=True)
class Limits:
    max_matches: int
    max_each: int
    min_turn_seconds: int | None
    max_turn_seconds: int | None
    only: Sequence[str]  # of rated, casual, people and bots
    opponents: Sequence[str]  # in lower case
    seats: Sequence[int]
    rulesets: Sequence[str]

    def against_table(self, table: Json, me: int, playing: Sequence[Json]) -> str | None:
        """Why not to sit down, if there is a reason."""
        others = [each for each in table["players"] + table["invited"] if each["id"] != me]
        host = [each for each in others if each["id"] == table["creator"]] or others
        if reason := self._against_terms(table, table["seats"], table["ruleset"], host):
            return reason
        if "people" in self.only and any(each["is_bot"] for each in others):
            return "--only people"
        if "bots" in self.only and not all(each["is_bot"] for each in others):
            return "--only bots"
        if sum(match["creator"] == table["creator"] for match in playing) >= self.max_each:
            return f"--max-each {self.max_each}"
        return self.against_more(playing)

    def against_more(self, playing: Sequence[Json]) -> str | None:
        return f"--max-matches {self.max_matches}" if len(playing) >= self.max_matches else None

    def against_event(self, event: Json) -> str | None:
        if event["in_person"] or not event["allow_bots"]:
            return "it does not admit bots"
        if company := {"people", "bots"} & set(self.only):
            return f"--only {company.pop()}, and a tournament may seat either"
        ruleset = event["options"].get("ruleset", RULESET_NAMES[-1])
        return self._against_terms(event, event["table_size"], ruleset, [event["director"]])

    def presence(self) -> Json:
        """The lobby's button opens a casual table for two, on the newest mat."""
        seconds = max(USUAL_PACE.turn_seconds, self.min_turn_seconds or 0)
        return {
            "game": GAME,
            "max_matches": self.max_matches,
            "turn_seconds": min(seconds, self.max_turn_seconds or seconds),
            "challenges": not (self.opponents or {"rated", "bots"} & set(self.only))
            and 2 in (self.seats or [2])
            and RULESET_NAMES[0] in (self.rulesets or RULESET_NAMES),
        }

    def _against_terms(self, terms: Json, seats: int, mat: str, hosts: list[Json]) -> str | None:
        if terms["game"] != GAME:
            return "it is not Antsy"
        if mat not in RULESET_NAMES:
            return f"this version of antsite does not know {mat}"
        clock = terms["turn_seconds"] or float("inf")
        names = {host["username"].lower() for host in hosts}
        broken = {
            f"--min-turn-seconds {self.min_turn_seconds}": clock < (self.min_turn_seconds or 0),
            f"--max-turn-seconds {self.max_turn_seconds}": clock > (self.max_turn_seconds or clock),
            "--only rated": "rated" in self.only and not terms["rated"],
            "--only casual": "casual" in self.only and terms["rated"],
            "--from": self.opponents and not names & set(self.opponents),
            "--seats": self.seats and seats not in self.seats,
            "--ruleset": self.rulesets and mat not in self.rulesets,
        }
        return next((limit for limit, is_broken in broken.items() if is_broken), None)
