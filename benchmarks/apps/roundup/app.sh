#!/bin/bash
# Roundup with its classic template: an issue tracker laid out in tables, with small forms in a sidebar.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install roundup==2.6.0; }

seed_app() {
    roundup-admin -i tracker install classic sqlite \
        tracker_web=http://localhost/issues/,mail_domain=example.org,mail_host=localhost,mail_debug=mail.log >/dev/null
    roundup-admin -i tracker initialise "$PASSWORD"
    python "$HERE/seed.py"
}

serve_app() {
    sed -i "s|^web = .*|web = http://$HOST:$PORT/issues/|" tracker/config.ini
    local user=()
    if ((EUID == 0)); then # Roundup does not serve as root.
        chown -R nobody .
        user=(-u nobody)
    fi
    exec roundup-server -n 127.0.0.1 -p "$PORT" -t thread "${user[@]}" "issues=$DATA/tracker"
}

main "$@"
