#!/bin/bash
# Shaarli: one person's bookmarks and notes, with tag fields that complete and icons in each row. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"
CODE=/usr/share/shaarli

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends php-cli php-sqlite3 shaarli fonts-fork-awesome
    # Debian's Shaarli has its folders written into this class, so a copy that has ours is loaded first.
    sed -E "s#'/var/(lib|cache)/shaarli#SHAARLI . '#" "$CODE/application/config/ConfigManager.php" >"$ROOT/ConfigManager.php"
}

run_php() {
    SHAARLI=$PWD SHAARLI_CONFIG_CLASS=$ROOT/ConfigManager.php exec php -d "session.save_path=$PWD/sessions" \
        -d allow_url_fopen=0 -d disable_functions=curl_init "$@"
}

seed_app() {
    mkdir cache data pagecache sessions tmp
    (run_php "$HERE/seed.php")
}

serve_app() { run_php -d opcache.enable_cli=1 -S "127.0.0.1:$PORT" -t "$CODE" "$HERE/router.php"; }

main "$@"
