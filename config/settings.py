import os
from datetime import timedelta
from importlib.metadata import version
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from config import environment, folders
from sessions.features import FEATURES

ASSETS = folders.assets_folder()
DATA_DIR = folders.data_folder()

SIGNUP = environment.choice("SHIRMA_SIGNUP", "open", "invite")
RATE_LIMITS = environment.choice("SHIRMA_RATE_LIMITS", "on", "off") == "on"
PUBLIC_URL = environment.public_url()
# The addresses whose X-Forwarded-For is believed.
PROXY = os.environ.get("SHIRMA_PROXY", "127.0.0.1" if PUBLIC_URL else "")
ARCHIVE_LIMIT = environment.number("SHIRMA_ARCHIVE_MB", 200, "megabytes") * 1024 * 1024
SHEET_LIMIT = environment.number("SHIRMA_SHEET_KB", 256, "kilobytes") * 1024
# For one campaign.
PAGE_LIMIT = environment.number("SHIRMA_PAGES", 5000, "pages")
PICTURES_LIMIT = environment.number("SHIRMA_PICTURES_MB", 100, "megabytes") * 1024 * 1024
# For one user.
CHARACTER_LIMIT = environment.number("SHIRMA_CHARACTERS", 2000, "characters")
CAMPAIGN_LIMIT = environment.number("SHIRMA_CAMPAIGNS", 200, "campaigns")
TOKEN_LIMIT = environment.number("SHIRMA_TOKENS", 200, "tokens")
# Where chat messages go instead of Discord and Telegram: a mock in tests or, if "off", nowhere.
CHAT_ORIGIN = os.environ.get("SHIRMA_CHAT_ORIGIN", "").strip().rstrip("/")
# A relay for Telegram alone, where its own address is blocked.
TELEGRAM_ORIGIN = environment.relay("SHIRMA_TELEGRAM_ORIGIN")
# `serve --lan` hands its addresses to the workers in this variable.
LAN_ORIGINS = os.environ.get("SHIRMA_LAN_ORIGINS", "").split()

SECRET_KEY = (DATA_DIR / "secret_key").read_text().strip()
DEBUG = False
# A laptop's address changes. The Host header only ever shapes links for the one who sent it.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "config.urls"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
# A client that takes nothing of its stream or its download for this long is dropped.
UNREAD_SECONDS = 30

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "drf_spectacular_sidecar",
    "template_partials",
    "rules",
    "endpoints",
    "accounts",
    "characters",
    "sessions",
    *FEATURES,
    "config",
]

MIDDLEWARE = [
    "config.middleware.make_room",
    "config.server.downloads.hand_over_download",
    "config.middleware.through_proxy",
    "config.middleware.guard_response",
    "corsheaders.middleware.CorsMiddleware",
    "config.middleware.ZipText",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.middleware.SlashForReading",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.middleware.renew_login",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.errors.Explain",
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # Apart, so that reading a long log cannot push the rate limits out.
    "texts": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "texts"},
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "endpoints.templatetags.endpoints",
                "sessions.core.templatetags.dice",
                "sessions.core.templatetags.events",
                "sessions.engine.templatetags.availability",
                "sessions.core.templatetags.navigation",
                "sessions.core.templatetags.plain",
                "sessions.live.templatetags.fragments",
                "sessions.live.templatetags.regions",
                "sessions.core.templatetags.systems",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.static.Storage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LOCALE_PATHS = [folders.compiled_translations(ASSETS / "locale", DATA_DIR)]
TIME_ZONE = "UTC"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "login"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

AXES_ENABLED = RATE_LIMITS
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "accounts.passwords.throttle_key"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
SILENCED_SYSTEM_CHECKS = [
    "axes.W002",  # `accounts.passwords` answers a lockout, not a middleware.
    # HSTS for subdomains, and preloading it, would bind the host's other sites.
    "security.W005",
    "security.W021",
]

# Cookies ignore ports, so plain names would clash with any other Django app on this computer.
SESSION_COOKIE_NAME = "shirma_login"
CSRF_COOKIE_NAME = "shirma_csrf"
LANGUAGE_COOKIE_NAME = "shirma_language"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "config.errors.stale_page"
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # `guard_response` sends it, over HTTPS only.
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLOWED_HOSTS = [split_domain_port(SECURE_SSL_HOST)[0]]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Any site may call the API: it takes only tokens, so a visitor's cookie gives that site nothing.
CORS_URLS_REGEX = "^/api/"
CORS_ALLOW_ALL_ORIGINS = CORS_ALLOW_PRIVATE_NETWORK = True
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "last-event-id"]
CORS_EXPOSE_HEADERS = ["content-disposition", "retry-after"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.credentials.BearerAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["endpoints.bodies.JSONBodyParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "endpoints.schema.OperationSchema",
    "EXCEPTION_HANDLER": "endpoints.api.exception_handler",
}
# `execute` applies it. It needs the campaigns, which `endpoints` knows nothing of.
TOKEN_LIMITS = "sessions.core.token_limits.within_limits"
SPECTACULAR_SETTINGS = {
    "TITLE": "Shirma",
    "DESCRIPTION": "Sheets, rolls and sessions. Get a token from `accounts/` or `tokens/`.",
    "VERSION": version("shirma"),
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["endpoints.schema.add_components"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
    # The sender gets a 400. It is no fault of the server's.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
