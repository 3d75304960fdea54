SECRET_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF = "practice", True, ["*"], "urls"
STATIC_URL, MEDIA_URL, MEDIA_ROOT = "/static/", "/media/", "media"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "club.db", "OPTIONS": {"timeout": 30}}}
DEFAULT_AUTO_FIELD, LANGUAGE_CODE, TIME_ZONE = "django.db.models.AutoField", "en", "UTC"
DJANGO_APPS = ["auth", "contenttypes", "sessions", "messages", "staticfiles", "humanize"]
SPIRIT_APPS = """
core admin search user user.admin user.auth category category.admin
topic topic.admin topic.favorite topic.moderate topic.notification topic.private topic.unread
comment comment.bookmark comment.flag comment.flag.admin comment.history comment.like comment.poll
"""
INSTALLED_APPS = [f"django.contrib.{name}" for name in DJANGO_APPS]
INSTALLED_APPS += [f"spirit.{name}" for name in SPIRIT_APPS.split()] + ["djconfig", "haystack"]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "spirit.user.middleware.TimezoneMiddleware",
    "djconfig.middleware.DjConfigMiddleware",
]
PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.i18n",
    "django.template.context_processors.media",
    "django.template.context_processors.static",
    "django.template.context_processors.tz",
    "django.template.context_processors.request",
    "djconfig.context_processors.config",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "TIMEOUT": None}
    for name in ["default", "st_rate_limit"]
}
AUTHENTICATION_BACKENDS = ["spirit.user.auth.backends.UsernameAuthBackend"]
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
HAYSTACK_SIGNAL_PROCESSOR = "spirit.search.signals.RealtimeSignalProcessor"
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_REDIRECT_URL = "spirit:user:auth:login", "spirit:index", "spirit:index"
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
ST_SITE_URL = "http://club.localhost/"
ST_RATELIMIT_ENABLE = False  # One errand would hold up the next.
