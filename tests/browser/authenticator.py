"""A device that holds passkeys, and whose owner always agrees."""

OPTIONS = {
    "protocol": "ctap2", "transport": "internal", "hasResidentKey": True,
    "hasUserVerification": True, "isUserVerified": True,
}  # fmt: skip


def plug_in_authenticator(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": OPTIONS})


def at_localhost(site):
    """An address in numbers cannot have passkeys."""
    return f"http://localhost:{site.port}"
