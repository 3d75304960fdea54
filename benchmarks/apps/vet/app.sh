#!/bin/bash
# Django's plain admin: a vet's owners, pets and appointments, with search, filters, inline rows and bulk actions.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install "django==5.2.*"; }

seed_app() {
    django-admin migrate -v0 --run-syncdb
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
