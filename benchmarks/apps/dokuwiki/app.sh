#!/bin/bash
# DokuWiki: a choir's wiki, with tools that are icons and pages that are edited as markup. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"

install_app() { DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends php-cli dokuwiki; }

# Debian's DokuWiki reads /etc/dokuwiki, unless here.php has named another folder first.
run_php() { WIKI=$PWD exec php -d "auto_prepend_file=$HERE/here.php" -d sendmail_path=/bin/true "$@"; }

seed_app() {
    mkdir -p conf data/{attic,cache,index,locks,log,media,media_attic,media_meta,meta,pages,tmp}
    cp /etc/dokuwiki/{plugins.php,plugins.required.php,manifest.json} conf/
    cp "$HERE"/conf/* conf/
    (run_php "$HERE/seed.php")
    rm -r data/cache/*
}

serve_app() {
    cp -a "$ROOT/seed/data" . # A page whose file has another date counts as edited from outside.
    run_php -d opcache.enable_cli=1 -d opcache.revalidate_freq=0 -S "127.0.0.1:$PORT" -t /usr/share/dokuwiki
}

main "$@"
