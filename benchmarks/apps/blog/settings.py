from pathlib import Path

from mezzanine.utils.conf import set_dynamic_settings

SECRET_KEY, NEVERCACHE_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF = "practice", "practice", True, ["*"], "urls"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(Path("blog.db").resolve())}}
MEDIA_ROOT, STATIC_ROOT = str(Path("media").resolve()), str(Path("static").resolve())
SITE_ID, USE_TZ, TIME_ZONE, USE_I18N, USE_MODELTRANSLATION = 1, True, "UTC", False, False
LANGUAGE_CODE, LANGUAGES, STATIC_URL, MEDIA_URL = "en", [("en", "English")], "/static/", "/media/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTHENTICATION_BACKENDS = ["mezzanine.core.auth_backends.MezzanineBackend"]
PACKAGE_NAME_FILEBROWSER, PACKAGE_NAME_GRAPPELLI = OPTIONAL_APPS = ["filebrowser_safe", "grappelli_safe"]
DJANGO_APPS = ["admin", "auth", "contenttypes", "redirects", "sessions", "sites", "sitemaps", "messages", "staticfiles"]
INSTALLED_APPS = [f"django.contrib.{name}" for name in DJANGO_APPS]
INSTALLED_APPS += [f"mezzanine.{name}" for name in ["boot", "conf", "core", "generic", "pages", "blog", "forms"]]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "mezzanine.core.request.CurrentRequestMiddleware",
    "mezzanine.core.middleware.AdminLoginInterfaceSelectorMiddleware",
    "mezzanine.core.middleware.SitePermissionMiddleware",
    "mezzanine.pages.middleware.PageMiddleware",
    "settings.own_images",
]
PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.i18n",
    "django.template.context_processors.static",
    "django.template.context_processors.media",
    "django.template.context_processors.request",
    "mezzanine.conf.context_processors.settings",
    "mezzanine.pages.context_processors.page",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
set_dynamic_settings(globals())


def own_images(respond):
    """Comments would fetch their authors' pictures from Gravatar."""

    def middleware(request):
        response = respond(request)
        response["Content-Security-Policy"] = "img-src 'self' data: blob:"
        return response

    return middleware
