"""Settings. Everything an operator may change comes from the environment; docs/operating.md lists it."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs

from mindsoccer.hosting import data_folder, money_settings, services
from mindsoccer.hosting import environment as env
from mindsoccer.hosting.secrets import kept_secret

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = not (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR
_default_data_dir = ASSETS_DIR / "data" if IN_CHECKOUT else platformdirs.user_data_path("mindsoccer")
DATA_DIR = Path(env.text("MINDSOCCER_DATA_DIR") or _default_data_dir).expanduser().resolve()
# Whatever is in here can be rebuilt.
CACHE_DIR = DATA_DIR / "cache"
STATIC_ROOT = CACHE_DIR / "static"
with data_folder.writing(DATA_DIR):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    STATIC_ROOT.mkdir(parents=True, exist_ok=True)
BACKUPS = env.choice("MINDSOCCER_BACKUPS", ["on", "off"], "on") == "on"
METRICS_TOKEN = env.text("MINDSOCCER_METRICS_TOKEN")

DEBUG = env.flag("MINDSOCCER_DEBUG")
SECRET_KEY = env.text("MINDSOCCER_SECRET_KEY") or kept_secret(DATA_DIR / "secret-key")

# The address in invitations and mail. `serve` fills it in when it is not given.
SITE_URL = env.origin("MINDSOCCER_SITE_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.items("MINDSOCCER_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(str(urlsplit(SITE_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SITE_URL.startswith("https://")
TRUSTED_PROXIES = env.items("MINDSOCCER_TRUSTED_PROXIES")
# Only a trusted proxy can say that a request came by HTTPS: without one, the redirection would never end.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and bool(TRUSTED_PROXIES)
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SESSION_COOKIE_SECURE else 0
# HSTS for subdomains, and its preloading, would bind the operator's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers refuse this header, noisily, on the plain HTTP of a club night.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
SESSION_ENGINE = "mindsoccer.accounts.signing_in.session_store"
# A guest has nothing but this cookie.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 90 * 24 * 3600
CSRF_FAILURE_VIEW = "mindsoccer.web.error_pages.csrf_failure"

INSTALLED_APPS = [
    "mindsoccer",
    "mindsoccer.accounts",
    "mindsoccer.submissions",
    "mindsoccer.social",
    "mindsoccer.teams",
    "mindsoccer.live",
    "wallet",
    "games",
    "games.questions",
    "games.packs",
    "games.selfpaced",
    "games.tribune",
    "wordgame",
    "tournaments",
    "demo",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "django_celery_beat",
    "django_countries",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "mindsoccer.web.content_policy.ContentPolicyMiddleware",
    "mindsoccer.web.error_pages.IntakeMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "mindsoccer.accounts.web.middleware.UserMiddleware",
    "mindsoccer.accounts.web.middleware.LanguageMiddleware",
    "mindsoccer.accounts.web.middleware.PlayerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "mindsoccer.web.error_pages.RefusalMiddleware",
    "mindsoccer.accounts.web.gate.GateMiddleware",
    "mindsoccer.submissions.middleware.OnceMiddleware",
]

ROOT_URLCONF = "mindsoccer.urls"
ASGI_APPLICATION = "mindsoccer.asgi.application"
FORM_RENDERER = "mindsoccer.web.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "mindsoccer.templatetags.literals",
                "mindsoccer.templatetags.ui",
                "mindsoccer.templatetags.sharing",
                "mindsoccer.accounts.templatetags.avatars",
                "mindsoccer.teams.templatetags.crests",
            ],
        },
    }
]

_database_url = env.url("DATABASE_URL", ["postgres", "postgresql", "psql", "pgsql", "sqlite"])
_database: dict[str, Any] = (
    environ.Env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "mindsoccer.sqlite3"}
)
ON_SQLITE = "sqlite" in _database["ENGINE"]
if ON_SQLITE:
    _database["OPTIONS"] = {
        # IMMEDIATE takes the write lock when a transaction begins, which stands in for row locks.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    }
    # Or beat would open one every five seconds, and each reads the whole schema.
    _database["CONN_MAX_AGE"] = None
else:
    _database["CONN_HEALTH_CHECKS"] = True
    # The pool doubles its wait after each failure to connect, until `reconnect_timeout` makes it start afresh.
    _pool = {"min_size": 2, "max_size": 20, "timeout": 10, "reconnect_timeout": 2}
    _database.setdefault("OPTIONS", {})["pool"] = _pool
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.url("REDIS_URL", ["redis", "rediss"])
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    _prefix = services.site_prefix(REDIS_URL, _database["NAME"])
    CACHES = {"default": services.redis_cache(REDIS_URL, _prefix)}
    CHANNEL_LAYERS = {"default": services.redis_layer(REDIS_URL, _prefix)}
    CELERY_BROKER_TRANSPORT_OPTIONS = services.queue_options(_prefix)
    CELERY_BROKER_USE_SSL = services.queue_tls(REDIS_URL)
else:
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "mindsoccer.hosting.internals.memory_layer.InProcessLayer"}}
# What `{% cache %}` keeps is each process's own, so that none of it outlives a release.
CACHES["template_fragments"] = {
    "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
    "LOCATION": "fragments",
    "OPTIONS": {"MAX_ENTRIES": 600},
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BEAT_SCHEDULER = "mindsoccer.hosting.internals.scheduler:Scheduler"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None

globals().update(services.mail_settings(env.url("EMAIL_URL", environ.Env.EMAIL_SCHEMES, "consolemail://")))
DEFAULT_FROM_EMAIL = SERVER_EMAIL = env.text("MINDSOCCER_FROM_EMAIL", "MindSoccer <mindsoccer@localhost>")
EMAIL_TIMEOUT = 20
# Beside the browsers' own, which are in social/notifications/webpush/services.py.
PUSH_SERVICES = env.origins("MINDSOCCER_PUSH_SERVICES")

# How long results can be disputed before a tournament pays its prizes.
PAYOUT_DELAY_HOURS = env.number("MINDSOCCER_PAYOUT_DELAY_HOURS", 24, most=365 * 24)

MONEY = env.choice("MINDSOCCER_MONEY", ["on", "off"], "on") == "on"
MLM_VALUE = money_settings.mlm_value()
FEDAPAY_SECRET_KEY = money_settings.fedapay_key()
FEDAPAY_WEBHOOK_SECRET = env.text("FEDAPAY_WEBHOOK_SECRET")
FEDAPAY_API_URL = money_settings.fedapay_url()

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["mindsoccer.accounts.signing_in.backend.Backend"]
PASSWORD_HASHERS = [f"mindsoccer.accounts.signing_in.hashers.{name}" for name in ("Argon2", "FormerPBKDF2")]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGOUT_REDIRECT_URL = "home"
OTP_TOTP_ISSUER = "MindSoccer"
# The site's own limits count wrong codes. A code that is typed slowly must not pass for a clock that drifts.
OTP_TOTP_THROTTLE_FACTOR, OTP_TOTP_SYNC = 0, False

LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français"), ("en", "English")]
LOCALE_PATHS = [CACHE_DIR / "locale"]
FORMAT_MODULE_PATH = "mindsoccer.web.formats"
TIME_ZONE = env.text("MINDSOCCER_TIME_ZONE", "UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"] if IN_CHECKOUT else []
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {
        "BACKEND": env.text("MINDSOCCER_STORAGE", "django.core.files.storage.FileSystemStorage"),
        "OPTIONS": env.json_object("MINDSOCCER_STORAGE_OPTIONS"),
    },
    "staticfiles": {"BACKEND": "mindsoccer.hosting.assets.AssetStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "media-src": ["'self'", "blob:"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
CORS_ALLOWED_ORIGINS = env.origins("MINDSOCCER_CORS_ORIGINS")
CORS_URLS_REGEX = r"^/(api|storage)/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "mindsoccer.api.auth.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": [
        "mindsoccer.api.parsers.BoundedJSONParser",
        "mindsoccer.api.parsers.CheckedFormParser",
        "mindsoccer.api.parsers.CheckedMultiPartParser",
    ],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "mindsoccer.api.envelope.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
REST_KNOX = {"AUTH_HEADER_PREFIX": "Bearer", "TOKEN_TTL": timedelta(days=30), "AUTO_REFRESH": True}
SPECTACULAR_SETTINGS = {
    "TITLE": "MindSoccer",
    "VERSION": "1.0.0",
    "SWAGGER_UI_DIST": "SIDECAR",
    # Deep links would nest a link in each operation's button, and the highlighter's colours are hard to read.
    "SWAGGER_UI_SETTINGS": {"deepLinking": False, "syntaxHighlight": False},
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"GameEnum": "tournaments.game_types.GAME_CHOICES", "LanguageEnum": LANGUAGES},
}

_log_format = env.choice("MINDSOCCER_LOG_FORMAT", ["plain", "json"], "plain")
_log_level = env.choice("MINDSOCCER_LOG_LEVEL", ["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], "WARNING")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"},
        "json": {"()": "mindsoccer.hosting.logs.JSONFormatter"},
    },
    "filters": {"repeats": {"()": "mindsoccer.hosting.logs.Repeats"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _log_format, "filters": ["repeats"]}},
    "root": {"handlers": ["console"], "level": _log_level},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
