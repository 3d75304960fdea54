#!/bin/bash
# Calibre-Web: a library of e-books, with a grid of covers, details in a dialog and a rich-text editor. It needs libmagic.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install calibreweb==0.6.27; }

configure() { export CALIBRE_DBPATH=$PWD CACHE_DIRECTORY=$PWD/cache; }

seed_app() {
    configure
    python "$HERE/seed.py"
}

serve_app() {
    configure
    python -c "import sqlite3; sqlite3.connect('app.db').executescript('update settings set config_port = $PORT')"
    exec cps -i 127.0.0.1
}

main "$@"
