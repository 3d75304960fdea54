#!/bin/bash
# copyparty: a household's files, in a script-drawn browser with a folder tree, selections, dialogs and an editor.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install copyparty==1.20.26; }

seed_app() { python "$HERE/seed.py"; }

serve_app() {
    XDG_CONFIG_HOME=$PWD/config exec copyparty -i 127.0.0.1 -p "$PORT" --http-only --no-crt --name "Ada's files" \
        --usernames -a "ada:$PASSWORD" -v files::rwmd,ada -e2dsa --hist "$PWD/index" --md-hist n --no-thumb \
        --shr /share --shr-db "$PWD/shares.db"
}

main "$@"
