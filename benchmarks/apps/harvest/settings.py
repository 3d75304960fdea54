"""Juntagrico is written in German and its English is incomplete, so some pages mix the two."""

from juntagrico.defaults import richtextfield_config

SECRET_KEY, DEBUG, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "practice", True, ["*"], 1, "urls"
STATIC_URL, MEDIA_ROOT, LOGIN_REDIRECT_URL, TIME_ZONE, LANGUAGE_CODE = "/static/", "media", "/", "UTC", "en"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "harvest.db"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
AUTHENTICATION_BACKENDS = ["juntagrico.util.auth.AuthenticateWithEmail", "django.contrib.auth.backends.ModelBackend"]
CRISPY_TEMPLATE_PACK, DJRICHTEXTFIELD_CONFIG = "bootstrap4", richtextfield_config("en")
ORGANISATION_NAME = ORGANISATION_LONG_NAME = "Larkfield Growers"
CONTACTS, CURRENCY = {"general": "farm@example.org"}, "EUR"
DJANGO_APPS = ["auth", "contenttypes", "sessions", "sites", "messages", "staticfiles", "humanize"]
INSTALLED_APPS = ["juntagrico.apps.JuntagricoAdminConfig", *(f"django.contrib.{name}" for name in DJANGO_APPS)]
INSTALLED_APPS += ["juntagrico", "impersonate", "crispy_forms", "crispy_bootstrap4", "adminsortable2"]
INSTALLED_APPS += ["djrichtextfield", "polymorphic", "import_export", "django_select2"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.contrib.sites.middleware.CurrentSiteMiddleware",
    "impersonate.middleware.ImpersonateMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "juntagrico.context_processors.vocabulary",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
ALLOW_JOB_UNSUBSCRIBE = True
