#!/bin/bash
# ephios: a first aid team's events and shifts, with sign-ups, Select2 lists and requests that a planner decides.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings STATIC_ROOT=$ROOT/static ENV_PATH=/dev/null
export DEBUG=False DATA_DIR=. DATABASE_URL=sqlite:///shifts.db SECRET_KEY=practice ALLOWED_HOSTS=$HOST
export EMAIL_URL=dummymail:// DEFAULT_FROM_EMAIL=rota@example.org SERVER_EMAIL=rota@example.org ADMINS=ada@example.org

install_app() { pip_install ephios==0.27.1; }

seed_app() {
    export SITE_URL=http://$HOST
    django-admin migrate -v0
    django-admin collectstatic -v0 --no-input
    django-admin compilejsi18n -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { SITE_URL=http://$HOST:$PORT exec django-admin runserver --noreload --nostatic "127.0.0.1:$PORT"; }

main "$@"
