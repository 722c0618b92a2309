"""Django settings. docs/hosting/running.md lists the environment variables behind them."""

from email.headerregistry import Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import to_language

from accounts.scopes import FOR_APPS
from antsite import environment, installed_games

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

_POSTGRES = environment.postgres()
REDIS_URL, REDIS_TLS = environment.redis()
PUBLIC_URL = environment.public_url()
SITE_NAME = environment.site_name()
RATE_LIMITS = environment.is_on("ANTSITE_RATE_LIMITS", usually=True)
REGISTRATION = environment.one_of("ANTSITE_REGISTRATION", "open", "invite")
SAFE_MODE = environment.is_on("ANTSITE_SAFE_MODE", usually=False)
HOLD_NEWCOMERS = environment.is_on("ANTSITE_HOLD_NEWCOMERS", usually=True)
MAIL_DELAY_SECONDS = environment.whole_number("ANTSITE_MAIL_DELAY", 120, "seconds")
LADDER_SECONDS = environment.whole_number("ANTSITE_LADDER_SECONDS", 300, "seconds")
OUTBOUND_ALLOW = environment.allowed_networks()
LOG_FORMAT = environment.one_of("ANTSITE_LOG_FORMAT", "text", "json")
REQUEST_LOG = environment.is_on("ANTSITE_REQUEST_LOG", usually=LOG_FORMAT == "json")
DATA_DIR = environment.data_dir()
SQLITE_FILE = DATA_DIR / "antsite.sqlite3"
MOVED_MARK = DATA_DIR / "moved_to_postgres"
BACKUP_DIR = environment.backup_dir()
BACKUP_HOURS = environment.whole_number("ANTSITE_BACKUP_HOURS", 24, "hours", least=1)
BACKUPS_KEPT = environment.whole_number("ANTSITE_BACKUPS_KEPT", 14, "backups", least=1)
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = False

# `serve` adjusts these two to its own address when there is no public URL.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a correspondence match lasts months
if SESSION_COOKIE_SECURE:
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(SITE_URL).netloc
    # For probes and programs beside the server, which do not pass through the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|proxyz)/?$", r"^api/"]
    # Browsers' preload list, which is hard to leave, takes only hosts that ask for a year.
    SECURE_HSTS_SECONDS = environment.whole_number("ANTSITE_HSTS_DAYS", 180, "days") * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers reject it over plain HTTP
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: ["'none'"] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{
            f"{kind}-src": ["'self'"] for kind in ("script", "style", "font", "connect", "manifest")
        },
        "img-src": ["'self'", "data:"],  # the second factor's QR code, and the API docs' icons
        "form-action": ["'self'"],
    }
}
MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 768 * 1024  # of a form with a list of people, a logo or a legal page
MAX_FRAME_READ_BYTES = 4 * 1024 * 1024  # a larger frame closes its socket instead of being refused

GAMES = installed_games.GAMES
INSTALLED_APPS = [
    "antsite",
    "games",
    *GAMES,
    "accounts",
    "venue",
    "antsite.admin_app.StaffAdmin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.usersessions",
    "corsheaders",
    "oauth2_provider",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "antsite.hosting.static_files.StaticFiles",
    "antsite.content_policy.ContentPolicy",
    "corsheaders.middleware.CorsMiddleware",
    "games.api.middleware.optional_trailing_slash",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.guests_have_no_account",
    "accounts.guests.guests_stay_while_they_visit",
    "accounts.local_time.pages_show_local_time",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.devices.devices_are_seen",
]
ROOT_URLCONF = "antsite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.pages.header.header",
                "games.pages.banners.banner_context",
                "games.pages.public.cards.about_page",
            ]
        },
    }
]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [_PACKAGE / "locale"]
# Only those that the whole site speaks, though Django and allauth bring many more.
_translated = [to_language(mo.parts[-3]) for mo in _PACKAGE.glob("locale/*/*/django.mo")]
LANGUAGES = [(code, code) for code in (LANGUAGE_CODE, *_translated)]

# Served from where they lie, so nothing is collected.
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "antsite.hosting.static_files.HashedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0  # for an address without the hash

# Every thread that uses the database comes from one of these pools.
# SQLite takes one writer at a time and makes the rest sleep, so a race is better off queueing.
THREADS = {
    "http": 8,
    "sockets": 4 if _POSTGRES else 1,
    "referee": 1,
    "celery": 2,
    "bots": 4,
    "notices": 16,
    "webhooks": 16,
    "reviews": 2,
}
QUEUES = [name for name in THREADS if name not in ("http", "sockets", "referee")]
# A job gives its connection back while it waits for a thinker or another server.
DATABASE_CONNECTIONS = THREADS["http"] + THREADS["sockets"] + THREADS["referee"] + 2 * len(QUEUES)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _POSTGRES:
    _pool = {"min_size": 2, "max_size": DATABASE_CONNECTIONS}
    # A server that vanishes from the network closes nothing, so the kernel has to notice.
    _timeouts = {"connect_timeout": 5, "tcp_user_timeout": 5000, "keepalives_idle": 5}
    _options = {**_timeouts, **_POSTGRES.get("OPTIONS", {}), "pool": _pool}
    _POSTGRES["ENGINE"] = "antsite.hosting.postgres"
    DATABASES = {"default": {**_POSTGRES, "OPTIONS": _options}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "antsite.hosting.sqlite",
            "NAME": SQLITE_FILE,
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # SQLite has no row locks: writers must queue from the start of a transaction.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # On macOS a plain fsync leaves a commit in the drive's cache.
                "init_command": (
                    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
                ),
            },
        }
    }

REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 5}
# For use within a request.
REDIS_OPTIONS = {"socket_connect_timeout": 0.5, "socket_timeout": 0.5, **REDIS_TLS}
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "antsite.hosting.redis.channel_layer.RedisLayer",
            # Pub/sub ignores the database number, which is all that keeps two sites apart.
            "CONFIG": {"prefix": f"antsite{urlsplit(REDIS_URL).path}/"},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "antsite.hosting.redis.cache.ForgivingRedisCache",
            "LOCATION": [REDIS_URL],  # a string would be split at a comma in its password
            "OPTIONS": REDIS_OPTIONS,
        }
    }
    CELERY_BROKER_URL, CELERY_BROKER_USE_SSL = REDIS_URL, REDIS_TLS
    CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "antsite.hosting.channel_layer.LocalLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "antsite.hosting.cache.LocalCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},  # culling would reset sign-in throttles
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}  # the default is a second
# A new SQLite connection reads the whole schema, which costs more than most jobs.
CELERY_DB_REUSE_MAX = None if _POSTGRES else 1000
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_ROUTES = {
    "games.play_bot_turn": {"queue": "bots"},
    "games.deliver_notices": {"queue": "notices"},
    "games.push_notices": {"queue": "notices"},
    "games.deliver_webhook": {"queue": "webhooks"},
    "games.advance_review": {"queue": "reviews"},
    "games.mine_puzzles": {"queue": "reviews"},
    "games.rerate": {"queue": "reviews"},
    "games.settle_safe_club": {"queue": "reviews"},
    "games.prune": {"queue": "webhooks"},
    "antsite.back_up": {"queue": "webhooks"},
    "games.grant_trust": {"queue": "webhooks"},
}
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "games.sweep", "schedule": 1, "options": {"expires": 5}},
    "trust": {"task": "games.grant_trust", "schedule": 300, "options": {"expires": 300}},
    "prune": {"task": "games.prune", "schedule": 600, "options": {"expires": 600}},
    "back_up": {"task": "antsite.back_up", "schedule": 30, "options": {"expires": 30}},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "accounts.addresses.AddressBackend",
    "accounts.former_names.FormerNameBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "dashboard"
ACCOUNT_SIGNUP_REDIRECT_URL = "lobby"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "optional"  # so that a missing mail server locks nobody out
ACCOUNT_PREVENT_ENUMERATION = "strict"  # any account may claim any address
ACCOUNT_FORMS = {"reset_password": "accounts.forms.ResetPasswordForm"}
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ACCOUNT_SESSION_REMEMBER = True
# Enough for a hall full of phones behind one router.
_BY_ADDRESS = {
    "guest": "60/m/ip,300/h/ip",
    "signup": "120/m/ip,600/h/ip",
    "login": "120/m/ip",
    "login_failed": "40/m/ip,5/300s/key",
    "confirm_email": None,  # the adapter counts `confirm_claim` instead
    "confirm_claim": "1/180s/key,600/h/ip",
}
ACCOUNT_RATE_LIMITS = _BY_ADDRESS if RATE_LIMITS else False
MFA_TOTP_ISSUER = SITE_NAME
MFA_TOTP_TOLERANCE = 1  # a phone's clock may be half a minute out
MFA_ALLOW_UNVERIFIED_EMAIL = True  # as above: a site may have no mail server
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ADAPTER = "accounts.passkeys.MFAAdapter"
MFA_FORMS = {
    "add_webauthn": "accounts.passkeys.AddForm",
    "edit_webauthn": "accounts.passkeys.RenameForm",
    "login_webauthn": "accounts.passkeys.SignInForm",
    "authenticate_webauthn": "accounts.passkeys.SecondFactorForm",
    "reauthenticate_webauthn": "accounts.passkeys.ConfirmForm",
}
MFA_RATE_LIMITS = {"webauthn_login": _BY_ADDRESS["login"]} if RATE_LIMITS else False

HAS_NO_MAIL_SERVER = not (_mail_server := environment.mail_server())
globals().update(_mail_server)
EMAIL_FILE_PATH: Path | None = None
if _mail_server:
    EMAIL_BACKEND = "games.outbound.mail_backend.QueueBackend"
elif SESSION_COOKIE_SECURE:  # a public site's output goes to logs, where no reset link belongs
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = environment.private_folder(DATA_DIR / "mail")
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
_sender = Address(SITE_NAME, "antsite", urlsplit(SITE_URL).hostname or "")
DEFAULT_FROM_EMAIL = environment.text("ANTSITE_EMAIL_FROM") or str(_sender)

# Any origin may call with a token. None may with cookies, since credentials are never allowed.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|oauth/(token|revoke)|\.well-known/)"
CORS_ALLOW_HEADERS = [
    *("authorization", "content-type", "idempotency-key", "if-none-match", "last-event-id")
]
CORS_EXPOSE_HEADERS = [
    *("ETag", "Location", "Retry-After"),
    *("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"),
]
OAUTH2_PROVIDER = {
    "SCOPES": {scope.value: scope.label for scope in FOR_APPS},
    "DEFAULT_SCOPES": ["read"],
    "ACCESS_TOKEN_EXPIRE_SECONDS": 8 * 3600,
    "REFRESH_TOKEN_EXPIRE_SECONDS": 180 * 24 * 3600,
    "REFRESH_TOKEN_REUSE_PROTECTION": True,
    "ALLOWED_REDIRECT_URI_SCHEMES": ["https"],  # accounts/redirects.py adds native apps'
    "ALLOW_LOCALHOST_LOOPBACK": True,
    "OAUTH2_RESPONSE_TYPES_SUPPORTED": ["code"],
    "OAUTH2_GRANT_TYPES_SUPPORTED": ["authorization_code", "refresh_token"],
    "OAUTH2_TOKEN_ENDPOINT_AUTH_METHODS_SUPPORTED": [
        *("none", "client_secret_basic", "client_secret_post")
    ],
    "COMPLIANT_BCP_RFC9700_IMPLICIT_GRANT": True,
    "COMPLIANT_BCP_RFC9700_PASSWORD_GRANT": True,
    "COMPLIANT_BCP_RFC9700_ACCESS_TOKEN_TRANSPORT": True,
    "COMPLIANT_BCP_RFC9700_PKCE_METHOD": True,
    "COMPLIANT_BCP_RFC9700_TOKEN_STORAGE": True,
    "COMPLIANT_BCP_RFC9700_AUTHZ_RESPONSE_ISS": True,
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.api.parsing.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.problems.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": f"{SITE_NAME} API",
    "DESCRIPTION": (
        "Play from a program. Make a token on your account's API tokens page. Answers may gain "
        "fields and enum values. `x-sockets` names the schemas of each socket's frames."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none"},  # too many to list open
    "COMPONENT_SPLIT_PATCH": False,  # a PATCH here needs what its body says is required
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "ENFORCE_NON_BLANK_FIELDS": True,
    "POSTPROCESSING_HOOKS": ["games.api.schema.document.complete"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": {"()": f"antsite.hosting.logs.formats.{LOG_FORMAT.title()}"}},
    "filters": {"repeats": {"()": "antsite.hosting.logs.repeats.RepeatFilter"}},
    "handlers": {
        "stderr": {
            "class": "antsite.hosting.logs.handlers.Stderr",
            "formatter": "chosen",
            "filters": ["repeats"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},  # it would mourn each connection of a lost server
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the 400 page explains it
    },
}
