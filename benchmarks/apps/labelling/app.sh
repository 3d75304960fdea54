#!/bin/bash
# doccano: a shop's texts to be labelled, on a single page in Vue and Vuetify, with tables, dialogs and icon buttons.
# Its task queue is not started, so texts cannot be imported or exported.
. "$(dirname "$0")/../common.sh"
export DJANGO_SETTINGS_MODULE=config.settings.production STANDALONE=True

install_app() { pip_install doccano==1.8.4 'numpy<2' 'marshmallow<4' 'setuptools<80' 'django-health-check<3.19'; }

use_this_folder() {
    local package=("$ROOT"/env/lib/python*/site-packages/backend)
    export PYTHONPATH=${package[0]}:$HERE DATABASE_URL=sqlite:///$PWD/doccano.db MEDIA_ROOT=$PWD/media
}

seed_app() {
    use_this_folder
    django-admin migrate -v0 --skip-checks
    django-admin shell -v0 -c "import seed"
}

serve_app() {
    use_this_folder
    exec django-admin runserver --noreload "127.0.0.1:$PORT"
}

main "$@"
