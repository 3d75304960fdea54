#!/bin/bash
# Tiny Tiny RSS: one person's news feeds, on a single page in Dojo, with a tree, menus and dialogs. It needs Debian 12 and root.
# Its packages are only unpacked, since installing them would bring a web server. Its MariaDB listens on a socket alone.
. "$(dirname "$0")/../common.sh"
CODE=$ROOT/env/usr/share/tt-rss

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        php-cli php-mysql php-sqlite3 php-mbstring php-xml php-intl php-gd mariadb-server-core
    apt-get download -qq tt-rss libjs-dojo-core libjs-dojo-dijit libjs-prototype libjs-scriptaculous \
        fonts-material-design-icons-iconfont php-php-gettext php-psr-log phpqrcode
    for package in *.deb; do dpkg -x "$package" "$ROOT/env"; done
    rm ./*.deb "$CODE/www/config.php" "$CODE/www/feed-icons"
    # It downloads nothing: every address is answered from the feeds that the seed wrote.
    sed -i '/\$url = ltrim(\$url, /i return stored_feed($url);' "$CODE/www/classes/urlhelper.php"
    grep -q stored_feed "$CODE/www/classes/urlhelper.php"
    cp "$HERE/config.php" "$CODE/www/"
}

start_database() {
    export READER_DATA=$PWD READER_URL=http://$HOST:${PORT:-80}/
    /usr/sbin/mariadbd --no-defaults --user=root --datadir="$PWD/mariadb" --socket="$PWD/mariadb/socket" \
        --skip-networking --skip-grant-tables --innodb-log-file-size=4M --innodb-buffer-pool-size=32M \
        --innodb-flush-log-at-trx-commit=0 --log-error="$PWD/mariadb.log" &
    DATABASE=$!
    trap 'kill $DATABASE; wait $DATABASE' EXIT
    PHP=(php -d "pdo_mysql.default_socket=$PWD/mariadb/socket" -d opcache.enable_cli=1)
    until "${PHP[@]}" -r '(new PDO("mysql:", "root"))->exec("create database if not exists reader");' &>/dev/null; do
        kill -0 "$DATABASE"
        sleep 0.2
    done
}

seed_app() {
    mkdir -p mariadb feeds cache/{export,feeds,images,upload}
    # The server may not run as root, so it gets a copy of the code that another user can reach.
    cp -rL "$CODE/www" www
    mkdir www/feed-icons
    start_database
    "${PHP[@]}" "$HERE/seed.php" "$CODE/schema/ttrss_schema_mysql.sql"
}

serve_app() {
    chmod 700 mariadb
    chown -R nobody .
    start_database
    # The articles keep their ages, however long ago they were seeded.
    "${PHP[@]}" -r '(new PDO("mysql:dbname=reader", "root"))->exec("set time_zone = \"+0:0\";
        select timestampdiff(second, max(created), now()) into @age from ttrss_users;
        update ttrss_entries set updated = updated + interval @age second,
            date_entered = date_entered + interval @age second, date_updated = now();
        update ttrss_feeds set last_updated = now()");'
    setpriv --reuid=nobody --regid=nogroup --clear-groups "${PHP[@]}" -S "127.0.0.1:$PORT" -t www
}

main "$@"
