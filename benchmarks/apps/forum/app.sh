#!/bin/bash
# django-machina: a forum, rendered on the server.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install django-machina==1.3.1 'django==4.2.*' whoosh; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
    django-admin rebuild_index --noinput -v0
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
