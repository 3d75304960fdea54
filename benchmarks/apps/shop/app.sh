#!/bin/bash
# django-oscar: a shop with a checkout of several pages, in Bootstrap, with classic posts.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install 'django-oscar[sorl-thumbnail]==4.2.1' pycountry whoosh; }

seed_app() {
    django-admin migrate -v0
    django-admin oscar_populate_countries
    django-admin shell -v0 -c "import seed"
    django-admin rebuild_index --noinput -v0
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
