SECRET_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF = "practice", True, ["*"], "NEMO.urls"
STATIC_URL, MEDIA_URL, MEDIA_ROOT, TIME_ZONE = "/static/", "/media/", "media", "UTC"
LOGIN_URL = LOGIN_REDIRECT_URL = "login"
AUTH_USER_MODEL, AUTHENTICATION_BACKENDS = "NEMO.User", ["passwords.Backend"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "facility.db", "OPTIONS": {"timeout": 30}}}
EMAIL_BACKEND, SERVER_EMAIL = "django.core.mail.backends.dummy.EmailBackend", "workshop@example.org"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
ALLOW_CONDITIONAL_URLS, IDENTITY_SERVICE, USE_I18N = True, {"available": False, "domains": []}, False
DATETIME_FORMAT, DATE_FORMAT, TIME_FORMAT = "l, F jS, Y @ g:i A", "m/d/Y", "g:i A"
DATETIME_INPUT_FORMATS, DATE_INPUT_FORMATS, TIME_INPUT_FORMATS = ["%m/%d/%Y %I:%M %p"], ["%m/%d/%Y"], ["%I:%M %p"]
DJANGO_APPS = ["auth", "contenttypes", "sessions", "messages", "staticfiles", "admin", "humanize"]
INSTALLED_APPS = [*(f"django.contrib.{name}" for name in DJANGO_APPS), "NEMO", "rest_framework", "mptt", "auditlog"]
MIDDLEWARE = [
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "NEMO.middleware.DeviceDetectionMiddleware",
]
PROCESSORS = [
    "NEMO.context_processors.show_logout_button",
    "NEMO.context_processors.base_context",
    "django.template.context_processors.media",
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
