"""Calls to a throwaway site's API."""

from typing import Any, Self

import aiohttp


class Api:
    def __init__(self, port: int) -> None:
        # A kept connection can be closed by the server just as it is used again.
        connector = aiohttp.TCPConnector(force_close=True)
        timeout = aiohttp.ClientTimeout(60)
        self.http = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", connector=connector, timeout=timeout, raise_for_status=True
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.http.close()

    async def call(self, token: str, path: str, body: object = None) -> Any:
        """A POST if there is a body."""
        method, headers = "GET" if body is None else "POST", {"Authorization": f"Bearer {token}"}
        async with self.http.request(method, f"/api/v1/{path}", json=body, headers=headers) as got:
            return await got.json()

    async def seat(self, tokens: list[str], **terms: object) -> str:
        """The id of a new match between these players."""
        match_id: str = (await self.call(tokens[0], "matches", terms))["id"]
        for token in tokens[1:]:
            await self.call(token, f"matches/{match_id}/join", {})
        return match_id
