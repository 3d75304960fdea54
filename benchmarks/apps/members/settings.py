import os
from pathlib import Path

from byro.settings import *  # noqa: F403

DEBUG, ALLOWED_HOSTS, DEFAULT_LANGUAGE, TIME_ZONE, SESSION_COOKIE_SECURE = False, ["*"], "en", "UTC", False
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "members.db"}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
STATIC_ROOT, MEDIA_ROOT = os.environ["STATIC_ROOT"], str(Path("media").resolve())
STATICFILES_STORAGE = "django.contrib.staticfiles.storage.StaticFilesStorage"
COMPRESS_ENABLED = COMPRESS_OFFLINE = True
