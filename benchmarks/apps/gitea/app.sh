#!/bin/bash
# Gitea: a forge, rendered on the server, with Fomantic lists and forms that are sent by fetch.
. "$(dirname "$0")/../common.sh"

install_app() {
    [[ -x $ROOT/env/bin/gitea ]] && return
    "$(type -P micromamba mamba conda | head -1)" create --quiet --yes --prefix "$ROOT/env" \
        --override-channels --channel conda-forge gitea=1.25
}

configure() {
    export GITEA_WORK_DIR=$PWD HOME=$PWD
    mkdir -p custom/conf
    cat >custom/conf/app.ini <<END
RUN_USER = $(id -un)
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = http://$HOST:$PORT/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = $PWD/gitea.db
SQLITE_TIMEOUT = 10000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
END
}

api() {
    curl -sSf --noproxy '*' -o /dev/null -u "ada:$PASSWORD" -H 'Content-Type: application/json' \
        "http://127.0.0.1:$PORT/api/v1/$1" -d "$2"
}

seed_app() {
    PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    configure
    gitea migrate >/dev/null
    gitea admin user create --username ada --password "$PASSWORD" --email ada@example.org --must-change-password=false
    gitea web >/dev/null &
    trap 'kill $!; wait' EXIT
    curl -sf --noproxy '*' -o /dev/null --retry 120 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$PORT/api/healthz"
    api user/repos '{"name":"garden","auto_init":true,"readme":"Default","issue_labels":"Default"}'
    api user/repos '{"name":"scratch","auto_init":true,"readme":"Default"}'
    api repos/ada/garden/milestones '{"title":"Spring"}'
    for title in "Pump leaks at night" "Add a frost warning" "Timer drifts by ten minutes" "Hose is too short"; do
        api repos/ada/garden/issues "{\"title\":\"$title\",\"body\":\"Seen in the greenhouse.\"}"
    done
}

serve_app() {
    configure
    exec gitea web
}

main "$@"
