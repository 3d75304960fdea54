import inspect
import os

from tcms.settings.common import *  # noqa: F403

DEBUG, ROOT_URLCONF, STATIC_ROOT, MEDIA_ROOT = False, "urls", os.environ["STATIC_ROOT"], "uploads"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "testing.db", "OPTIONS": {"timeout": 30}}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
inspect.getargspec = inspect.getfullargspec  # Its RPC library uses the name that Python 3.11 dropped.
