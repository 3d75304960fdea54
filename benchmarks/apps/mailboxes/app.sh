#!/bin/bash
# Modoboa: a printing firm's mail accounts, aliases and domains, in Vuetify, with forms in steps and a menu in each row.
# No mail server runs, and its Redis listens on a socket alone. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings BUILT=$ROOT

install_app() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends librrd-dev rrdtool
    [[ -x $ROOT/redis/bin/redis-server ]] || "$(type -P micromamba mamba conda | head -1)" create --quiet --yes \
        --prefix "$ROOT/redis" --override-channels --channel conda-forge redis-server=8
    pip_install modoboa==2.11.1 "whitenoise==6.*"
    local package=("$ROOT"/env/lib/python*/site-packages/modoboa)
    rm -rf "$ROOT/frontend"
    cp -r "${package[0]}/frontend_dist" "$ROOT/frontend"
    sed -i '\|https://fonts\.|d' "$ROOT/frontend/index.html"
    sed -i 's|https://localhost:8000||; s|Test title|Modoboa|' "$ROOT/frontend/config.json"
    openssl genrsa -out "$ROOT/oidc.pem" 2048
}

start_redis() {
    "$ROOT/redis/bin/redis-server" --port 0 --unixsocket redis.sock --save "" >/dev/null &
    until [[ -S redis.sock ]]; do
        kill -0 $!
        sleep 0.1
    done
}

seed_app() {
    start_redis
    trap 'kill $!; wait' EXIT
    django-admin migrate -v0
    django-admin collectstatic -v0 --no-input
    django-admin load_initial_data --admin-username ada --no-frontend
    django-admin shell -v0 -c "import seed"
}

serve_app() {
    start_redis
    PORT=$PORT exec django-admin shell -v0 -c "import serve"
}

main "$@"
