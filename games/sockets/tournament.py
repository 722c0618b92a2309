"""The socket that says when a tournament has changed."""

from typing import Any

from games.errors import NotFound
from games.outbound.broadcast import tournament_group
from games.queries.tournaments import load_tournament
from games.serializers.encoding import as_text
from games.serializers.frames import TournamentFrame
from games.sockets.base import Socket
from games.sockets.database import in_database_thread


class TournamentSocket(Socket):
    async def connect(self) -> None:
        tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        await self.identify()
        await self.join(tournament_group(tournament_id))
        try:
            tournament = await in_database_thread(lambda: load_tournament(tournament_id))
            await self.keep_to_members(tournament.club_id)
        except NotFound:
            await self.close()
            return
        await self.open()
        await self.tournament_changed({"version": tournament.version})

    async def tournament_changed(self, message: dict[str, Any]) -> None:
        if self.is_open:
            await self.send(as_text(TournamentFrame(type="tournament", version=message["version"])))
