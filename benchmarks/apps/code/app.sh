#!/bin/bash
# Kallithea: a weather network's repositories, with tables that a script draws, reviews, gists and permissions.
# It needs git and Node.js.
. "$(dirname "$0")/../common.sh"

install_app() {
    [[ -x $ROOT/env/bin/python ]] || "$(type -P micromamba mamba conda | head -1)" create --quiet --yes \
        --prefix "$ROOT/env" --override-channels --channel conda-forge python=3.9 pip
    # Its FormEncode is built with 2to3, which later setuptools lack.
    pip install --quiet setuptools==57.5.0 wheel==0.41.3 pip==23.0.1 "setuptools_scm<7"
    pip install --quiet --no-compile --no-build-isolation kallithea==0.7.0
    [[ -f $ROOT/env/lib/python3.9/site-packages/kallithea/public/LICENSES.txt ]] || kallithea-cli front-end-build
}

configure() {
    export HOME=$PWD
    kallithea-cli config-create code.ini host=127.0.0.1 "port=${PORT:-80}" >/dev/null
}

sql() { python -c 'import sqlite3, sys; sqlite3.connect("kallithea.db").executescript(sys.argv[1])' "$1"; }

seed_app() {
    configure
    mkdir repos
    kallithea-cli db-create -c code.ini --force-yes --no-public-access --repos "$PWD/repos" \
        --user ada --password "$PASSWORD" --email ada@example.org >/dev/null
    sql "update settings set app_settings_value = 'False' where app_settings_name = 'use_gravatar'"
    python "$HERE/seed.py"
    rm -rf data/{cache,sessions}
}

serve_app() {
    configure
    sql "update ui set ui_value = '$PWD/repos' where ui_section = 'paths'"
    exec gearbox serve -c code.ini
}

main "$@"
