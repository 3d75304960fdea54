import os
from pathlib import Path

from creme.settings import *  # noqa: F403
from creme.settings import INSTALLED_DJANGO_APPS, THEMES

SECRET_KEY, LANGUAGE_CODE, TIME_ZONE, LANGUAGES = "practice", "en", "UTC", [("en", "English")]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "crm.db", "OPTIONS": {"timeout": 30}}}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
JOBMANAGER_BROKER = f"unix_socket://{Path.cwd()}/jobs"  # Nothing listens there, so no job ever runs.
MEDIA_ROOT = Path.cwd() / "uploads"
STATIC_ROOT = Path(os.environ["BUILT"], "static")
GENERATED_MEDIA_NAMES_FILE = Path(os.environ["BUILT"], "_generated_media_names.py")
THEMES = THEMES[:1]
# Geolocation, which fetches maps from other hosts, is among those left out.
CREME_APPS = ["creme_core", "creme_config", "documents", "persons", "activities", "assistants", "products"]
INSTALLED_CREME_APPS = [f"creme.{name}" for name in [*CREME_APPS, "opportunities"]]
INSTALLED_APPS = INSTALLED_DJANGO_APPS + INSTALLED_CREME_APPS
