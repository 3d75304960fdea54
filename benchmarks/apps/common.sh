# Sourced by each application's app.sh.   usage: app.sh install | app.sh serve PORT [FOLDER]
# "install" needs the package registries, and also makes the data that every run starts from.
# "serve" needs only loopback: it copies that data to FOLDER, which must be new, and stays in the foreground.
set -euo pipefail
HERE=$(cd "$(dirname "$0")" && pwd)
APP=$(basename "$HERE")
ROOT=${APPS_DIR:-$HERE/../../../.tools/apps}/$APP
HOST=$APP.localhost # Chromium sends *.localhost to loopback, so each application is a site of its own.
export PASSWORD=plum-Kettle9-river PATH=$ROOT/env/bin:$PATH
unset PYTHONPATH

pip_install() {
    python3 -m venv "$ROOT/env"
    "$ROOT/env/bin/pip" install --quiet --disable-pip-version-check --no-compile "$@"
}

main() {
    case ${1:-} in
    install)
        rm -rf "$ROOT/installed" "$ROOT/seed"
        mkdir -p "$ROOT/seed"
        cd "$ROOT/seed"
        install_app
        seed_app
        cp "$HERE/app.sh" "$ROOT/installed"
        ;;
    serve)
        PORT=${2:?Name a port.}
        DATA=${3:-$(mktemp -du)}
        mkdir -m 755 "$DATA"
        cp -r "$ROOT/seed/." "$DATA"
        cd "$DATA"
        echo "http://$HOST:$PORT/ keeps its data in $DATA"
        serve_app
        ;;
    *)
        echo "usage: $0 install | serve PORT [FOLDER]" >&2
        exit 2
        ;;
    esac
}
