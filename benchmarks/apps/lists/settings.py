import os

SECRET_KEY, DEBUG, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF = "practice", True, ["*"], 1, "urls"
STATIC_URL, DEFAULT_AUTO_FIELD = "/static/", "django.db.models.AutoField"
INSTALLED_APPS = [
    *(
        f"django.contrib.{name}"
        for name in ["auth", "contenttypes", "sessions", "sites", "messages", "staticfiles", "humanize"]
    ),
    "postorius",
    "django_mailman3",
    "django_gravatar",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "postorius.db"}}
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "postorius.middleware.PostoriusMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.template.context_processors.i18n",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django_mailman3.context_processors.common",
    "postorius.context_processors.postorius",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
LOGIN_URL, LOGIN_REDIRECT_URL, LOGOUT_URL = "account_login", "list_index", "account_logout"
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
MAILMAN_REST_API_URL = f"http://127.0.0.1:{os.environ['API_PORT']}"
MAILMAN_REST_API_USER, MAILMAN_REST_API_PASS = "restadmin", os.environ["PASSWORD"]
POSTORIUS_TEMPLATE_BASE_URL = f"http://127.0.0.1:{int(os.environ['API_PORT']) - 1}"
HYPERKITTY_ENABLE_GRAVATAR = False
