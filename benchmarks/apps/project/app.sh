#!/bin/bash
# Trac: a project's tickets, roadmap and wiki, with reports and a ticket form that previews itself.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install Trac==1.6 TracAccountManager==0.6.0 'setuptools<80'; }

seed_app() {
    trac-admin "$PWD/trac" initenv "Ferry Times" sqlite:db/trac.db >/dev/null
    python "$HERE/seed.py"
}

serve_app() { exec tracd --single-env --hostname 127.0.0.1 --port "$PORT" "$DATA/trac"; }

main "$@"
