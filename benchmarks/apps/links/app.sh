#!/bin/bash
# buku's web server: one person's saved links, with forms in dialogs, Select2 tags and icons in each row. It has no login.
# Its box for fetching a new link's title from the web starts unticked.
. "$(dirname "$0")/../common.sh"

install_app() {
    pip_install 'buku[server]==5.1' Flask-Admin==2.2.1
    # The package leaves out the description of its API, and does not start without one.
    local package=("$ROOT"/env/lib/python*/site-packages/bukuserver)
    mkdir -p "${package[0]}/apidocs"
    echo '{}' >"${package[0]}/apidocs/template.yml"
}

seed_app() { python "$HERE/seed.py"; }

serve_app() {
    export BUKUSERVER_DB_FILE=$PWD/links.db BUKUSERVER_AUTOFETCH=false
    exec bukuserver run --host 127.0.0.1 --port "$PORT"
}

main "$@"
