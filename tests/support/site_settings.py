"""A real server's settings, but for passwords that take no time to hash."""

from antsite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
