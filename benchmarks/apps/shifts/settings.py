from ephios.settings import *  # noqa: F403

LANGUAGE_CODE, LANGUAGES, TIME_ZONE, ROOT_URLCONF = "en", [("en", "English")], "UTC", "urls"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = False
RUN_PERIODIC_MAX_INTERVAL = 10**10  # No cron job runs, and the pages need not warn of it.
