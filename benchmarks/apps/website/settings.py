SECRET_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF = "practice", True, ["*"], "urls"
STATIC_URL, MEDIA_URL, MEDIA_ROOT = "/static/", "/media/", "media"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": "website.db",
        "OPTIONS": {"transaction_mode": "IMMEDIATE"},
    }
}
DJANGO_APPS = ["auth", "contenttypes", "messages", "sessions", "staticfiles"]
WAGTAIL_APPS = ["contrib.forms", "contrib.redirects", "users", "snippets", "documents", "images", "search", "admin"]
INSTALLED_APPS = [
    "theatre",
    *(f"wagtail.{name}" for name in WAGTAIL_APPS),
    "wagtail",
    "modelcluster",
    "taggit",
    "django_filters",
    *(f"django.contrib.{name}" for name in DJANGO_APPS),
]
MIGRATION_MODULES = {"theatre": "theatre_migrations"}  # Made by the installation, beside the data.
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
WAGTAIL_SITE_NAME, WAGTAILADMIN_BASE_URL = "Quayside Theatre", "http://website.localhost"
WAGTAIL_ENABLE_UPDATE_CHECK, WAGTAIL_GRAVATAR_PROVIDER_URL = False, None
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
