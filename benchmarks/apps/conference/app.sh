#!/bin/bash
# pretalx: the organisers' side of a conference, with a folding sidebar, lists that search and long forms.
# Its drag-and-drop schedule editor must be built with npm, and is left out.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install pretalx==2025.2.2; }

configure() {
    export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings PRETALX_DEBUG=False PRETALX_DATA_DIR=$PWD \
        PRETALX_SITE_URL=http://$HOST:${PORT:-80} PRETALX_FILESYSTEM_STATIC=$ROOT/static
}

seed_app() {
    configure
    django-admin migrate -v0
    django-admin collectstatic --noinput -v0
    # Without these, the page that holds the schedule editor fails as a whole.
    echo '{"src/main.js": {"file": "no-editor.js"}}' >"$ROOT/static/pretalx-manifest.json"
    touch "$ROOT/static/no-editor.js"
    python "$HERE/seed.py"
}

serve_app() {
    configure
    exec django-admin runserver --noreload --skip-checks "127.0.0.1:$PORT"
}

main "$@"
