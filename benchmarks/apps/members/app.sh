#!/bin/bash
# byro: the office of a community garden's association, with members in tabs, fees, bookkeeping and an outbox of mail.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings BYRO_DATA_DIR=. STATIC_ROOT=$ROOT/static

install_app() { pip_install byro==2023.1.0 "setuptools<80"; }

seed_app() {
    django-admin migrate -v0
    django-admin collectstatic -v0 --no-input
    django-admin compress -v0
    PYTHONWARNINGS=ignore django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload --nostatic "127.0.0.1:$PORT"; }

main "$@"
