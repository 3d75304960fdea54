import os
from pathlib import Path

BASE_DIR, BUILT = str(Path.cwd()), Path(os.environ["BUILT"])
SECRET_KEY, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "only for the benchmark", ["*"], 1, "urls"
LANGUAGE_CODE, TIME_ZONE, AUTH_USER_MODEL = "en", "UTC", "core.User"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": "mailboxes.db",
        "OPTIONS": {"timeout": 30, "transaction_mode": "IMMEDIATE"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

_PARTS = """core lib admin autoconfig transport relaydomains limits parameters dnstools policyd maillog dmarc
    imap_migration autoreply sievefilters contacts calendars webmail"""
MODOBOA_APPS = ["modoboa", *(f"modoboa.{part}" for part in _PARTS.split())]
INSTALLED_APPS = [
    *(f"django.contrib.{part}" for part in ["auth", "contenttypes", "sessions", "messages", "sites", "staticfiles"]),
    "reversion",
    "oauth2_provider",
    "rest_framework",
    "rest_framework.authtoken",
    "django_filters",
    "drf_spectacular",
    "phonenumber_field",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "django_otp.plugins.otp_static",
    "django_rename_app",
    "django_rq",
    *MODOBOA_APPS,
]
MIDDLEWARE = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "modoboa.core.middleware.LocalConfigMiddleware",
    "modoboa.lib.middleware.CommonExceptionCatcher",
    "modoboa.lib.middleware.RequestCatcherMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BUILT / "frontend"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.template.context_processors.static",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "modoboa.core.context_processors.theme",
            ]
        },
    }
]
STATIC_URL, STATIC_ROOT, WHITENOISE_ROOT = "/sitestatic/", BUILT / "static", BUILT / "frontend"
MEDIA_URL, MEDIA_ROOT = "/media/", f"{BASE_DIR}/media"
WEBMAIL_ATTACHMENTS_ROOT = f"{BASE_DIR}/attachments"

OAUTH2_PROVIDER = {
    "OIDC_ENABLED": True,
    "OIDC_RP_INITIATED_LOGOUT_ENABLED": True,
    "OIDC_RP_INITIATED_LOGOUT_ALWAYS_PROMPT": False,
    "OIDC_RSA_PRIVATE_KEY": (BUILT / "oidc.pem").read_text(),
    "SCOPES": {"openid": "OpenID Connect", "read": "Read", "write": "Write"},
}
_THROTTLES = (
    "user ddos ddos_lesser login password_recovery_request password_recovery_totp_check password_recovery_apply"
)
REST_FRAMEWORK = {
    "DEFAULT_THROTTLE_RATES": dict.fromkeys(_THROTTLES.split(), "1000/minute"),
    "DEFAULT_AUTHENTICATION_CLASSES": ["oauth2_provider.contrib.rest_framework.OAuth2Authentication"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_VERSIONING_CLASS": "rest_framework.versioning.NamespaceVersioning",
}

REDIS_URL, REDIS_QUOTA_DB = f"unix://{BASE_DIR}/redis.sock?db=0", 0
RQ_QUEUES = {name: {"URL": REDIS_URL} for name in ["dkim", "modoboa", "dovecot", "privileged"]}
DOVECOT_SUPPORTED_SCHEMES, DOVECOT_LOOKUP_PATH, DOVEADM_LOOKUP_PATH = "PLAIN", [], []
MODOBOA_API_URL, DISABLE_DASHBOARD_EXTERNAL_QUERIES = "", True
EMAIL_CLIENT_CONNECTION_SETTINGS = {
    "imap": {"HOSTNAME": "mail.fernpress.example", "SOCKET_TYPE": "SSL", "PORT": 993},
    "smtp": {"HOSTNAME": "mail.fernpress.example", "SOCKET_TYPE": "STARTTLS", "PORT": 587},
}
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["console"], "level": "WARNING"}},
}
