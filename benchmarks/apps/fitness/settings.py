import os

from wger.settings_global import *  # noqa: F403
from wger.settings_global import WGER_SETTINGS

SECRET_KEY, ALLOWED_HOSTS, SITE_URL = "practice", [".localhost"], os.environ.get("SITE_URL", "")
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "fitness.db"}}
STATICFILES_DIRS, COMPRESS_ENABLED, ROOT_URLCONF = [os.environ["BUILT"]], False, "urls"
MEDIA_ROOT, MEDIA_URL = "media", "/media/"
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
RECAPTCHA_PUBLIC_KEY = RECAPTCHA_PRIVATE_KEY = ""
WGER_SETTINGS |= {"ALLOW_GUEST_USERS": False, "ALLOW_REGISTRATION": False}
