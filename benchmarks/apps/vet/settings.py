SECRET_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF = "practice", True, ["*"], "urls"
STATIC_URL, LOGIN_REDIRECT_URL, TIME_ZONE, USE_TZ = "/static/", "/", "UTC", False
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "vet.db"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
DJANGO_APPS = ["admin", "auth", "contenttypes", "messages", "sessions", "staticfiles"]
INSTALLED_APPS = [*(f"django.contrib.{name}" for name in DJANGO_APPS), "surgery"]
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
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
