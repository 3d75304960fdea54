#!/bin/bash
# Juntagrico: a member's side of a vegetable cooperative, with work shifts in tables that filter, depots and a subscription.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install juntagrico==2.0.10; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload --skip-checks "127.0.0.1:$PORT"; }

main "$@"
