SECRET_KEY, DEBUG, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "practice", True, ["*"], 1, "urls"
STATIC_URL, MEDIA_URL, MEDIA_ROOT, LOGIN_REDIRECT_URL = "/static/", "/media/", "media", "/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "wiki.db"}}
DJANGO_APPS = ["admin", "auth", "contenttypes", "humanize", "messages", "sessions", "sites", "staticfiles"]
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in DJANGO_APPS),
    "django_nyt",
    "mptt",
    "sekizai",
    "sorl.thumbnail",
    "wiki",
    "wiki.plugins.attachments",
]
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
    "sekizai.context_processors.sekizai",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
