#!/bin/bash
# TiddlyWiki: a gardener's notebook on a single page, with icon buttons, drafts and saving in the background.
# It has no login, and needs Node.js.
. "$(dirname "$0")/../common.sh"
WIKI=$ROOT/node_modules/.bin/tiddlywiki

install_app() { npm install --silent --no-audit --no-fund --prefix "$ROOT" tiddlywiki@5.3.8; }

seed_app() {
    "$WIKI" . --init server
    python3 "$HERE/seed.py"
}

serve_app() { exec "$WIKI" . --listen host=127.0.0.1 "port=$PORT"; }

main "$@"
