from pathlib import Path

SECRET_KEY, DEBUG, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "practice", True, ["*"], 1, "urls"
STATIC_URL, MEDIA_ROOT, LOGIN_URL, LOGIN_REDIRECT_URL, TIME_ZONE = "/static/", "media", "/login/", "/", "UTC"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "todo.db"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STATICFILES_DIRS = ["/usr/share/javascript"]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
USE_TZ = False
DJANGO_APPS = ["admin", "auth", "contenttypes", "messages", "sessions", "sites", "staticfiles"]
INSTALLED_APPS = [*(f"django.contrib.{name}" for name in DJANGO_APPS), "dal", "dal_select2", "todo"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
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
        "DIRS": [Path(__file__).parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
