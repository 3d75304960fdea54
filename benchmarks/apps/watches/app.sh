#!/bin/bash
# changedetection.io: pages watched for changes, with icons in each row and long forms in tabs. It asks for the password only.
. "$(dirname "$0")/../common.sh"
export DISABLE_VERSION_CHECK=true FETCH_WORKERS=1 LOGGER_LEVEL=WARNING LISTEN_HOST=127.0.0.1

install_app() { pip_install changedetection.io==0.60.10; }

seed_app() { python "$HERE/seed.py"; }

serve_app() { exec python "$HERE/serve.py" -d "$PWD" -p "$PORT"; }

main "$@"
