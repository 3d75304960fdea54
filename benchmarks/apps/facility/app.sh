#!/bin/bash
# NEMO: a shared workshop's machines, with a tree of tools, panels that a script loads and a calendar that is dragged on.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install NEMO==8.2.1; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload --skip-checks "127.0.0.1:$PORT"; }

main "$@"
