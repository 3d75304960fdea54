#!/bin/bash
# MediaWiki: a town's encyclopedia, with wikitext, tabs, menus and OOUI forms. It needs Debian 12 and root.
# Its packages are only unpacked, since installing them would bring a web server.
. "$(dirname "$0")/../common.sh"
CODE=$ROOT/env/usr/share/mediawiki

install_app() {
    [[ -d $CODE ]] && return
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        php-cli php-sqlite3 php-mbstring php-xml php-intl
    apt-get download -qq mediawiki mediawiki-classes
    for package in *.deb; do dpkg -x "$package" "$ROOT/env"; done
    rm ./*.deb
}

configure() { export WIKI_DATA=$PWD WIKI_SERVER=http://$HOST:${PORT:-80} MW_CONFIG_FILE=$HERE/settings.php; }

page() { printf '%b\n' "$3" | php "$CODE/maintenance/edit.php" --user "$1" "$2" >/dev/null; }

seed_app() {
    php "$CODE/maintenance/install.php" --dbtype sqlite --dbpath "$PWD" --dbname wiki --confpath "$PWD" \
        --pass "$PASSWORD" Millbridge Ada >/dev/null
    rm LocalSettings.php
    configure
    for name in Ines Marek; do php "$CODE/maintenance/createAndPromote.php" "$name" "$PASSWORD" >/dev/null; done
    page Ines "Main Page" "The encyclopedia of Millbridge.\n* [[Corn Exchange]]\n* [[River Lode]]\n* [[Old Station]]\n* [[Apple Fair]]\n* [[Edith Marlowe]]\n* [[Town Libary]]"
    page Ines "Corn Exchange" "The '''Corn Exchange''' stands on Market Street.\n== History ==\nIt opened in 1862, to a design by Josiah Pell.\n== Today ==\nIt is a concert hall with 340 seats."
    page Marek "River Lode" "The '''River Lode''' rises at Cold Harrow and is 27 miles long."
    page Ines "Old Station" "The '''Old Station''' closed in 1964. It is now a cafe."
    page Ines "Apple Fair" "The '''Apple Fair''' is held on the green each September."
    page Ines "Edith Marlowe" "'''Edith Marlowe''' was a botanist."
    page Marek "Edith Marlowe" "'''Edith Marlowe''' was a botanist. She founded the Lodeside Herbarium."
    page Marek "Town Libary" "The library is on Chapel Lane and lends maps as well as books."
    page Marek "Test page" "testing 123"
    php "$CODE/maintenance/runJobs.php" >/dev/null
}

serve_app() {
    configure
    exec php -d opcache.enable_cli=1 -S "127.0.0.1:$PORT" -t "$CODE"
}

main "$@"
