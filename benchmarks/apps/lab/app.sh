#!/bin/bash
# JupyterLab: a single page with menus, dialogs, CodeMirror, sockets and autosave. It asks for the password only.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install jupyterlab==4.7.0; }

seed_app() {
    mkdir files
    printf 'milk\neggs\n' >files/shopping.txt
    printf 'old notes\n' >files/draft.txt
    printf 'nothing of worth\n' >files/junk.txt
    printf 'Meet Sam on Monday.\nBring the map.\n' >files/plan.txt
    printf 'The shed code is 4711.\n' >files/shed.txt
}

serve_app() {
    HOME=$DATA JUPYTER_TOKEN=$PASSWORD exec jupyter-lab --no-browser --allow-root --ip 127.0.0.1 --port "$PORT" \
        --ServerApp.root_dir=files --ServerApp.local_hostnames="$HOST" --ServerApp.terminals_enabled=False \
        --FileContentsManager.delete_to_trash=False --LabApp.news_url=None --LabApp.extension_manager=readonly \
        --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
}

main "$@"
