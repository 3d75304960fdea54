#!/bin/bash
# Postorius on Mailman 3: a rowing club's mailing lists, with tabs of settings, menus and a queue of held mail.
# Only Mailman's API runs, on PORT+1. Mail stays in its queues, and none is delivered.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings

install_app() { pip_install postorius==1.3.13 mailman==3.3.10 'sqlalchemy<2.1'; }

configure() {
    export API_PORT=$((${PORT:-80} + 1)) MAILMAN_CONFIG_FILE=$PWD/mailman.cfg
    cat >mailman.cfg <<END
[mailman]
layout: here
site_owner: ada@example.org
[mta]
incoming: mailman.mta.null.NullMTA
[webservice]
hostname: 127.0.0.1
port: $API_PORT
admin_pass: $PASSWORD
END
}

seed_app() {
    configure
    python "$HERE/seed_mailman.py"
    django-admin migrate -v0
    django-admin shell -v0 -c "import seed"
}

serve_app() {
    configure
    trap 'kill $(jobs -p); wait' EXIT
    python "$HERE/api.py" &
    curl -s --noproxy '*' -o /dev/null --retry 30 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$API_PORT/"
    no_proxy=127.0.0.1 django-admin runserver --noreload "127.0.0.1:$PORT" &
    wait
}

main "$@"
