#!/bin/bash
# Mezzanine: a blog with comments, run from a Grappelli admin with TinyMCE and lists that are edited in place.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install Mezzanine==6.1.1 'setuptools<80'; }

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
