#!/bin/bash
# FlaskBB: a beekeepers' board as its administrator sees it, with moderation menus, private messages and an admin panel.
. "$(dirname "$0")/../common.sh"

install_app() {
    [[ -x $ROOT/env/bin/python ]] || "$(type -P micromamba mamba conda | head -1)" create --quiet --yes \
        --prefix "$ROOT/env" --override-channels --channel conda-forge python=3.14 pip
    pip install --quiet --no-compile flaskbb==2.2.0 flaskbb-plugin-conversations==2.0.2 flaskbb-plugin-portal==2.0.0 \
        "sqlalchemy==2.0.*"
    # Pictures of emoji would come from another host.
    sed -i 's|https://twemoji.maxcdn.com/|/static/|g' "$ROOT"/env/lib/python3.14/site-packages/flaskbb/static/*.js
}

configure() {
    cat >flaskbb.cfg <<END
SQLALCHEMY_DATABASE_URI = "sqlite:///$PWD/board.db"
WHOOSHEE_DIR = "$PWD/index"
USE_DEFAULT_LOGGING = False
MAIL_SUPPRESS_SEND = True
CELERY_CONFIG = {"broker_url": "memory://", "result_backend": "cache+memory://", "task_always_eager": True}
END
}

seed_app() {
    configure
    flaskbb --config "$PWD/flaskbb.cfg" install --force --username ada --email ada@example.org --password "$PASSWORD" >/dev/null
    python "$HERE/seed.py"
}

serve_app() {
    configure
    exec flask --app "flaskbb:create_app('$PWD/flaskbb.cfg')" run --host 127.0.0.1 --port "$PORT"
}

main "$@"
