#!/bin/bash
# wger: one person's workouts, meals and body weight, with forms in dialogs, fields that complete and some pages in React.
# It needs Node.js, since its package leaves out the libraries that its pages load.
. "$(dirname "$0")/../common.sh"
export PYTHONPATH=$HERE DJANGO_SETTINGS_MODULE=settings BUILT=$ROOT/static

install_app() {
    pip_install wger==2.1 Django==3.2.25
    npm install --silent --no-audit --no-fund --ignore-scripts --legacy-peer-deps --prefix "$ROOT" \
        Sortable@npm:sortablejs@1.15.0 bootstrap@4.6.2 d3@5.16.0 datatables@1.10.18 devbridge-autocomplete@1.4.11 \
        jquery@3.6.1 masonry-layout@4.2.2 metrics-graphics@2.15.6 sass@1.32.13 shariff@3.2.1 tinymce@5.10.5
    local package=("$ROOT"/env/lib/python*/site-packages/wger)
    mkdir -p "$BUILT/scss"
    ln -sfn ../node_modules "$BUILT/yarn"
    cp "${package[0]}/core/static/scss/main.scss" "$BUILT/scss"
    "$BUILT/yarn/.bin/sass" --quiet "$BUILT/scss/main.scss" "$BUILT/yarn/bootstrap-compiled.css"
    # As released, a workout's log lacks the names of its exercises and the script that draws its charts.
    sed -i -e 's/exercise.obj.name/exercise.obj.get_exercise.name/' \
        -e 's|^{% block header %}$|&<script src="/static/js/exercises.js"></script>|' \
        "${package[0]}/manager/templates/workout/log.html"
    # The pages of exercises would fetch nothing on a machine that has only loopback.
    sed -i 's/navigator\.onLine/true/g' "${package[0]}/core/static/react/main.js"
}

seed_app() {
    django-admin migrate -v0
    # The package's own exercises no longer fit its tables, so the seed has some.
    django-admin loaddata -v0 gym languages groups licenses days_of_week language_config gym_config \
        setting_repetition_units setting_weight_units equipment muscles categories
    django-admin shell -v0 -c "import seed"
}

serve_app() { SITE_URL=http://$HOST:$PORT exec django-admin runserver --noreload --nostatic "127.0.0.1:$PORT"; }

main "$@"
