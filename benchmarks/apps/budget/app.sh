#!/bin/bash
# I Hate Money: a shared budget, in Flask and Bootstrap, with a form in a dialog and buttons that ask twice.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install ihatemoney==7.2.1; }

configure() {
    export IHATEMONEY_SETTINGS_FILE_PATH=$PWD/settings.cfg
    cat >settings.cfg <<END
SQLALCHEMY_DATABASE_URI = "sqlite:///$PWD/budget.db"
SECRET_KEY = "practice"
SESSION_COOKIE_SECURE = False
MAIL_SUPPRESS_SEND = True
END
}

seed_app() {
    configure
    python "$HERE/seed.py"
}

serve_app() {
    configure
    exec flask --app ihatemoney.wsgi:application run --host 127.0.0.1 --port "$PORT"
}

main "$@"
