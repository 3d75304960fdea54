#!/bin/bash
# Optuna Dashboard: React and Material UI on a JSON API, with icon buttons, dialogs and polling. It has no login.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install optuna-dashboard==0.21.0 optuna==5.1.0; }

seed_app() {
    mkdir artifacts
    python "$HERE/seed.py"
}

serve_app() { exec optuna-dashboard sqlite:///studies.db --host 127.0.0.1 --port "$PORT" --artifact-dir artifacts; }

main "$@"
