#!/bin/bash
# django-todo: a cafe's shared task lists, with forms that fold away and a button in each row. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libjs-bootstrap5 libjs-jquery
    pip_install django-todo==2.7.0 "django==5.2.*" bleach
}

seed_app() {
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload "127.0.0.1:$PORT"; }

main "$@"
