#!/bin/bash
# Archivy: personal notes in folders, with a Markdown editor and a search as you type. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ripgrep fonts-font-awesome
    pip_install archivy==1.7.7 flask-compress==1.14 'setuptools<80'
}

configure() {
    export ARCHIVY_INTERNAL_DIR_PATH=$PWD
    printf 'PORT: %s\nSEARCH_CONF: {enabled: 1, engine: ripgrep}\n' "${PORT:-0}" >config.yml
}

seed_app() {
    configure
    python "$HERE/seed.py"
}

serve_app() {
    configure
    exec python "$HERE/serve.py"
}

main "$@"
