from pathlib import Path

from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR

SECRET_KEY, DEBUG, ALLOWED_HOSTS, ROOT_URLCONF, USE_TZ = "practice", True, ["*"], "urls", True
STATIC_URL, MEDIA_URL, MEDIA_ROOT, LOGIN_REDIRECT_URL = "/static/", "/media/", "media", "/"
STATICFILES_DIRS = [MACHINA_MAIN_STATIC_DIR]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "forum.db"}}
DJANGO_APPS = ["auth", "contenttypes", "messages", "sessions", "staticfiles"]
MACHINA_APPS = [
    "forum",
    "forum_conversation",
    "forum_conversation.forum_attachments",
    "forum_conversation.forum_polls",
    "forum_feeds",
    "forum_member",
    "forum_moderation",
    "forum_permission",
    "forum_search",
    "forum_tracking",
]
INSTALLED_APPS = [
    *(f"django.contrib.{name}" for name in DJANGO_APPS),
    "mptt",
    "haystack",
    "widget_tweaks",
    "machina",
    *(f"machina.apps.{name}" for name in MACHINA_APPS),
]
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "machina.apps.forum_permission.middleware.ForumPermissionMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "machina.core.context_processors.metadata",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [Path(__file__).parent, MACHINA_MAIN_TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": PROCESSORS},
    }
]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "machina_attachments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
MACHINA_FORUM_NAME = "Aire Valley Cyclists"
MACHINA_DEFAULT_AUTHENTICATED_USER_FORUM_PERMISSIONS = [
    "can_see_forum",
    "can_read_forum",
    "can_start_new_topics",
    "can_reply_to_topics",
    "can_edit_own_posts",
    "can_delete_own_posts",
    "can_post_without_approval",
    "can_vote_in_polls",
    "can_attach_file",
    "can_download_file",
]
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
