#!/bin/bash
# Fava: a household's double-entry accounts, in Svelte, with reports, overlays and CodeMirror. It has no login.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install fava==1.30.16; }

seed_app() { python "$HERE/seed.py" >home.beancount; }

serve_app() { exec python "$HERE/serve.py" --host 127.0.0.1 --port "$PORT" home.beancount; }

main "$@"
