"""The site's settings. `docs/hosting.md` lists those that a host can change."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.csp import CSP

from . import environment, file_modes

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = environment.flag("SSQ_DEBUG")
DEMO = environment.flag("SSQ_DEMO")
DATA_DIR = environment.data_dir(demo=DEMO)
SECRET_KEY = environment.secret_key(DATA_DIR)

SITE_URL = environment.site_url()
_HTTPS = SITE_URL.startswith("https:")
TUNNEL = environment.tunnel(SITE_URL)
TRUSTED_PROXIES = environment.proxies(required=_HTTPS, tunnel=TUNNEL)
# At home, phones reach the host by whatever address the Wi-Fi gave it; and no link is ever mailed.
ALLOWED_HOSTS = environment.words("SSQ_ALLOWED_HOSTS") or ([] if _HTTPS else ["*"])
if SITE_URL:
    ALLOWED_HOSTS += [urlsplit(SITE_URL).hostname or "", "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

_DATABASE_URL = "" if DEMO else os.environ.get("DATABASE_URL", "").strip()
DATABASES = {
    "default": environment.postgres(_DATABASE_URL)
    if _DATABASE_URL
    else environment.sqlite(DATA_DIR / file_modes.SQLITE_FILE_NAME)
}
file_modes.protect_data_directory(DATA_DIR, uses_sqlite=not _DATABASE_URL)

_BACKUP_DIR = "" if DEMO else os.environ.get("SSQ_BACKUP_DIR", "").strip()
SECONDARY_BACKUP_DIR = Path(_BACKUP_DIR).expanduser().resolve() if _BACKUP_DIR else None

# Rendered parts of the battle page. Each key names all that its part shows, so none goes stale.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 400},
    }
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "crispy_forms",
    "django_htmx",
    "ssq_site.core",
    "ssq_site.accounts",
    "ssq_site.jobs",
    "ssq_site.live",
    "ssq_site.campaigns",
    "characters",
    "shop",
    "battles",
    "battles.rooms",
    "battles.missions",
    "battles.arena",
    "ssq_site.transfer",
    "ssq_site.home",
    "ssq_site.mission_files",
    "ssq_site.hosting",
]

MIDDLEWARE = [
    "ssq_site.hosting.outages.OutageMiddleware",
    "ssq_site.live.polling.quiet_poll_middleware",
    "ssq_site.hosting.proxies.proxy_middleware",
    "django.middleware.security.SecurityMiddleware",
    "ssq_site.core.middleware.utf8_middleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "ssq_site.hosting.proxy_advice.advice_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "ssq_site.hosting.tunnels.tunnel_middleware",
    "django_htmx.middleware.HtmxMiddleware",
    "ssq_site.core.htmx_errors.HtmxErrorMiddleware",
    "ssq_site.accounts.middleware.SignInRequiredMiddleware",
    "ssq_site.accounts.middleware.known_browser_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "ssq_site.core.drafts.receipt_middleware",
    "ssq_site.core.drafts.sign_out_middleware",
    "ssq_site.campaigns.archived.ArchivedMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "ssq_site.hosting.limits.LimitsMiddleware",
]

ROOT_URLCONF = "ssq_site.urls"
WSGI_APPLICATION = "ssq_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "crispy_forms.templatetags.crispy_forms_tags",
                "ssq_site.core.templatetags.ssq",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ssq_site.core.context.site",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
CRISPY_TEMPLATE_PACK = "crispy"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crispy"]
CRISPY_FAIL_SILENTLY = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["ssq_site.accounts.sessions.Backend"]
SESSION_ENGINE = "ssq_site.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "ssq_site.accounts.unsent.csrf_failure"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home:front"
# Cookies ignore ports, so the demo would otherwise sign its visitors out of the real site.
SESSION_COOKIE_NAME = "ssq_demo_session" if DEMO else "ssq_session"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# Far above the site's own limits, so that those answer first, beside the field and its text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
if _HTTPS:
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list is all but permanent: that is for the domain's owner.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    # Browsers log an error for this header over plain HTTP, which is how a home network is served.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {
        # Without DEBUG, Django would only mail its errors, and there is no mail server.
        "console": {"class": "logging.StreamHandler", "level": "ERROR"},
        "host": {"class": "logging.StreamHandler"},
    },
    "loggers": {
        "django": {"handlers": ["console"], "propagate": False},
        "ssq_site.host": {"handlers": ["host"], "level": "INFO"},  # news for whoever started it
    },
    "root": {"handlers": ["console"]},
}
