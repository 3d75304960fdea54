#!/bin/bash
# Wagtail: the editor of a website, with React menus, rich text and autosave.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE:. DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install wagtail==8.0.1; }

seed_app() {
    mkdir theatre_migrations
    touch theatre_migrations/__init__.py
    django-admin makemigrations -v0 theatre
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
    django-admin update_index -v0
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
