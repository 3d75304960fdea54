#!/bin/bash
# Actual Budget: a family's accounts and monthly budget, in React, kept in the browser and synced. It needs make and g++.
. "$(dirname "$0")/../common.sh"
export NODE_PATH=$ROOT/env/node_modules ACTUAL_HOSTNAME=127.0.0.1 NODE_NO_WARNINGS=1
SERVER=$NODE_PATH/@actual-app/sync-server/build/bin/actual-server.js

install_app() {
    [[ -f $SERVER ]] && return
    "$(type -P micromamba mamba conda | head -1)" create --quiet --yes --prefix "$ROOT/env" \
        --override-channels --channel conda-forge nodejs=22
    # SQLite is compiled here, against this Node's headers, and far sooner without optimisation.
    CFLAGS=-O0 CXXFLAGS=-O0 npm_config_nodedir=$ROOT/env npm_config_build_from_source=better-sqlite3 \
        npm install --silent --no-audit --no-fund --prefix "$ROOT/env" @actual-app/{sync-server,api}@26.9.0
}

seed_app() (
    export ACTUAL_DATA_DIR=$PWD ACTUAL_PORT
    ACTUAL_PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    mkdir client server-files user-files
    node "$SERVER" >/dev/null &
    trap 'kill $!; wait' EXIT
    curl -sf --noproxy '*' -o /dev/null --retry 120 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$ACTUAL_PORT/health"
    node "$HERE/seed.cjs" >/dev/null
    rm -r client
    ln -s user-files/group-*.sqlite budget.db
    python3 -c 'import sqlite3, sys; sqlite3.connect("budget.db").executescript(sys.stdin.read())' <"$HERE/views.sql"
    date +%Y-%m >month
)

serve_app() {
    # The data covers the months up to the present one, so it is made again once that is over.
    if [[ $(<month) != $(date +%Y-%m) ]]; then
        rm -rf server-files user-files budget.db .migrate
        seed_app
    fi
    ACTUAL_DATA_DIR=$PWD ACTUAL_PORT=$PORT exec node "$SERVER"
}

main "$@"
