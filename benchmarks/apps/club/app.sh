#!/bin/bash
# Spirit: a walking club's discussions, with menus that a script opens, likes sent by fetch and private topics.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install django-spirit==0.14.3; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
    django-admin rebuild_index --noinput -v0
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
