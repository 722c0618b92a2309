"""An account's signed-in devices and passkeys as JSON, for their owner alone."""

from typing import Annotated, TypedDict

from allauth.mfa.models import Authenticator

from accounts.devices import UNKNOWN_ADDRESS, device_name, devices_of
from accounts.models import User
from games.core.shapes import Time, doc
from games.serializers.encoding import from_row


class SessionJson(TypedDict):
    id: int
    name: Annotated[str, doc("Its browser and system, as far as they are known.")]
    user_agent: str
    address: Annotated[str | None, doc("The network address at which it was last seen.")]
    created_at: Time
    last_seen_at: Annotated[Time, doc("When it last opened a page, roughly.")]
    current: Annotated[bool, doc("It is the one that is asking.")]


class PasskeyJson(TypedDict):
    name: str
    created_at: Time
    last_used_at: Time | None


def sessions_json(user: User, current_key: str | None = None) -> list[SessionJson]:
    return [
        from_row(
            SessionJson,
            device,
            name=device_name(device.user_agent),
            address=None if device.ip == UNKNOWN_ADDRESS else device.ip,
            current=device.session_key == current_key,
        )
        for device in devices_of(user)
    ]


def passkeys_json(user: User) -> list[PasskeyJson]:
    keys = Authenticator.objects.filter(user=user, type=Authenticator.Type.WEBAUTHN)
    return [from_row(PasskeyJson, key, name=key.data["name"]) for key in keys]
