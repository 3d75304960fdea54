#!/bin/bash
# Kiwi TCMS: a software team's test plans, runs and bugs, with rows that unfold, lists that search and a Markdown editor.
# Its editor's spelling check, which fetches a dictionary from the web, is off. It needs a C compiler.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings STATIC_ROOT=$ROOT/static

install_app() { pip_install kiwitcms==12.4 setuptools==79.0.1; } # It imports pkg_resources.

seed_app() {
    django-admin migrate -v0
    django-admin collectstatic -v0 --no-input --clear
    sed -i 's/autoDownloadFontAwesome:/spellChecker:false,&/' "$STATIC_ROOT/js/bundle.js"
    django-admin shell -v0 -c "import seed"
}

serve_app() { exec django-admin runserver --noreload --nostatic "127.0.0.1:$PORT"; }

main "$@"
