#!/bin/bash
# Fossil: a small project's tickets, wiki and timeline, with forms that want a preview first. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"

install_app() { DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends fossil; }

seed_app() { FOSSIL_HOME=$PWD USER=ada python3 "$HERE/seed.py"; }

serve_app() {
    python3 "$HERE/mirror.py" &
    until [[ -s mirror.db ]]; do
        kill -0 $!
        sleep 0.1
    done
    FOSSIL_HOME=$PWD exec fossil server --localhost --nojail --port "$PORT" project.fossil
}

main "$@"
