#!/bin/bash
# Tryton: a tea merchant's customers, products and sales, on a single page with a menu tree, tabs and toolbars of icons.
# It needs Debian 12, whose package of the web client is only unpacked. It logs itself in.
. "$(dirname "$0")/../common.sh"
CLIENT=$ROOT/env/usr/share/tryton-sao/www

install_app() {
    pip_install trytond==6.0.76 trytond_sale==6.0.22 proteus==6.0.10 werkzeug==2.0.3 "setuptools<80"
    apt-get download -qq tryton-sao
    dpkg -x tryton-sao_*.deb "$ROOT/env"
    rm ./*.deb
    sed "s/@PASSWORD@/$PASSWORD/" "$HERE/custom.js" >"$CLIENT/custom.js"
}

configure() {
    export TRYTOND_CONFIG=$PWD/trytond.conf
    cat >trytond.conf <<END
[database]
uri = sqlite://
path = $PWD
[web]
listen = 127.0.0.1:${PORT:-8000}
root = $CLIENT
[password]
entropy = 0
[session]
timeout = 86400
END
}

seed_app() {
    configure
    touch office.sqlite
    TRYTONPASSFILE=<(echo "$PASSWORD") trytond-admin -d office --email admin@example.org -u sale --activate-dependencies
    python "$HERE/seed.py"
}

serve_app() {
    configure
    exec trytond -d office
}

main "$@"
