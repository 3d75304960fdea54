#!/bin/bash
# django-wiki: a wiki, rendered on the server.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install wiki==0.13.0; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
