"""What a token may be allowed to do. Settings import this, so it loads no model."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy


class Scope(TextChoices):
    READ = "read", gettext_lazy("See your matches, hands, notes and notices")
    PLAY = "play", gettext_lazy("Play, resign and enter tournaments as you, seeing your hand")
    SOCIAL = "social", gettext_lazy("Chat, follow, block and report as you")
    ORGANISE = "organise", gettext_lazy("Create and run tournaments and clubs")
    ACCOUNT = "account", gettext_lazy("Change your settings and export your data")
    KEYS = "keys", gettext_lazy("Manage tokens, bots, apps and webhooks, and delete your account")


# Without `KEYS`, or an app could make a token that still works after the app is revoked.
FOR_APPS = [scope for scope in Scope if scope != Scope.KEYS]
