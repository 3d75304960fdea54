#!/bin/bash
# Request Tracker: a letting agent's tickets, with menus that open on hover and a rich-text editor. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"
CODE=/usr/share/request-tracker5
export RT_SITE_CONFIG=$HERE/settings.pm RT_SITE_CONFIG_DIR=/dev/null HOST LANG=C.UTF-8

# Debian keeps only the latest revisions of 5.0.3. It wants a mailer, and esmtp-run is one that starts no service.
install_app() {
    printf 'request-tracker5 request-tracker5/%s boolean false\n' dbconfig-install install-cronjobs | debconf-set-selections
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        esmtp-run rt5-db-sqlite rt5-standalone 'request-tracker5=5.0.3+*'
}

seed_app() {
    mkdir mason sessions
    /usr/sbin/rt-setup-database-5 --action init --dba-password '' >/dev/null
    /usr/bin/perl -I"$CODE/lib" "$HERE/seed.pl"
}

serve_app() {
    export PORT
    exec "$CODE/libexec/rt-server" --host 127.0.0.1 --port "$PORT" --max-workers 6 --max-reqs-per-child 10000
}

main "$@"
