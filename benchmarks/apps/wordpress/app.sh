#!/bin/bash
# WordPress: a bakery's site, with the block editor and links that show when a row is pointed at. It needs Debian 12 and root.
# Its packages are only unpacked, since installing them would bring a web server. Its MariaDB listens on a socket alone.
. "$(dirname "$0")/../common.sh"
CODE=$ROOT/env/usr/share/wordpress

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        php-cli php-mysql php-sqlite3 php-mbstring php-xml php-gd mariadb-server-core
    apt-get download -qq wordpress wordpress-theme-twentytwentyone libjs-cropper libjs-underscore php-getid3
    for package in *.deb; do dpkg -x "$package" "$ROOT/env"; done
    rm ./*.deb
    mkdir -p "$CODE/wp-content/mu-plugins"
    cp "$HERE/mirror.php" "$CODE/wp-content/mu-plugins/"
    cp "$HERE/config.php" "$CODE/wp-config.php"
}

start_database() {
    export SITE_DATA=$PWD SITE_URL=http://$HOST:${PORT:-80}
    /usr/sbin/mariadbd --no-defaults --user=root --datadir="$PWD/mariadb" --socket="$PWD/mariadb/socket" \
        --skip-networking --skip-grant-tables --innodb-log-file-size=4M --innodb-buffer-pool-size=32M \
        --innodb-flush-log-at-trx-commit=0 --log-error="$PWD/mariadb.log" &
    DATABASE=$!
    trap 'kill $DATABASE; wait $DATABASE' EXIT
    until php -r '(new mysqli("localhost", "root", socket: "mariadb/socket"))->query("create database if not exists site");' &>/dev/null; do
        kill -0 "$DATABASE"
        sleep 0.2
    done
}

seed_app() {
    mkdir -m 700 mariadb
    start_database
    php "$HERE/seed.php" "$CODE"
}

serve_app() {
    start_database
    php -d opcache.enable_cli=1 -S "127.0.0.1:$PORT" -t "$CODE"
}

main "$@"
