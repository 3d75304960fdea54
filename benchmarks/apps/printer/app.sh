#!/bin/bash
# OctoPrint: a 3D printer's controls and files, in Knockout, with a socket, icons in each row and settings in a dialog.
# The printer is its own virtual one, and the plugins that ask other hosts are off.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install OctoPrint==1.11.8; }

seed_app() {
    python "$HERE/seed.py"
    octoprint --basedir "$PWD" user add ada --password "$PASSWORD" --admin >/dev/null
}

serve_app() {
    python "$HERE/mirror.py" &
    until [[ -e mirror.db ]]; do sleep 0.1; done
    exec octoprint --basedir "$PWD" serve --iknowwhatimdoing --host 127.0.0.1 --port "$PORT"
}

main "$@"
