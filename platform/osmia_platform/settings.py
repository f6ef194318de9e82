"""Closed and local unless the environment says otherwise. docs/server.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import psutil

import osmia
from osmia import limits
from osmia_platform.home import home_folder, secret_key

env = environ.Env()

OSMIA_HOME = home_folder()
SECRET_KEY = env.str("OSMIA_SECRET_KEY", "") or secret_key(OSMIA_HOME)
DEBUG = env.bool("OSMIA_DEBUG", False)
TIME_ZONE = env.str("OSMIA_TIME_ZONE", "UTC")
USE_I18N = False

OSMIA_URL = env.str("OSMIA_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("OSMIA_ALLOWED_HOSTS", default=[])]
if OSMIA_URL:
    ALLOWED_HOSTS.append(urlsplit(OSMIA_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [OSMIA_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = OSMIA_URL.startswith("https://")
SESSION_COOKIE_NAME = "osmia_session"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "apps.api",
    "apps.teams",
    "apps.blobs",
    "apps.jobs",
    "apps.arrays",
    "apps.datasets",
    "apps.runs",
    "apps.imports",
    "workers",
    "frontend",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "osmia_platform.headers.security_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "osmia_platform.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.access.team_context",
            ]
        },
    }
]

database: dict[str, Any] = (
    env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(OSMIA_HOME / "osmia.sqlite3")}
)
if database["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that turns into a write fails at once if another writer is busy.
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=FAST",
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
JOB_CONCURRENCY = env.int("OSMIA_JOBS", 4)
JOB_SECONDS = env.int("OSMIA_JOB_SECONDS", 6 * 3600)
JOB_MEMORY_MB = env.int("OSMIA_JOB_MEMORY_MB", int(0.75 * psutil.virtual_memory().total / 2**20))
JOB_LEASE_SECONDS = env.int("OSMIA_LEASE_SECONDS", 30)

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = limits.SIGN_IN_ATTEMPTS
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "frontend/locked_out.html"

# A form has several fields for each channel of an array.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10 * limits.CHANNELS
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.BODY_BYTES

# Served straight from the installed packages, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_DIRS = [("report", Path(osmia.__file__).parent / "report" / "assets")]
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["apps.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["apps.api.authentication.HasRole"],
    "DEFAULT_PARSER_CLASSES": ["apps.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["apps.api.formats.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "apps.api.formats.Negotiation",
    "DEFAULT_PAGINATION_CLASS": "apps.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "apps.api.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "apps.api.errors.handle_error",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Osmia",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. A token belongs to one team.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # Swagger UI would otherwise send the schema's address to a public validator.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("OSMIA_LOG_LEVEL", "WARNING")},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # Refused requests are routine, and their paths may hold the secret of a link.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
