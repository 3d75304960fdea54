#!/bin/bash
# Creme CRM: an office furnisher's customers and deals, with menus, lists that filter, and blocks edited in dialogs.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE:$ROOT DJANGO_SETTINGS_MODULE=settings BUILT=$ROOT

install_app() { pip_install creme-crm==2.8.6; }

seed_app() {
    django-admin migrate -v0
    django-admin creme_populate -v0
    django-admin generatemedia -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
