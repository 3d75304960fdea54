#!/bin/bash
# Redmine: a museum's projects, with filtered lists, an edit form that unfolds and logged time. It needs Debian 12 and root.
. "$(dirname "$0")/../common.sh"
CODE=/usr/share/redmine
export BUNDLE_GEMFILE=$ROOT/Gemfile RAILS_ENV=production LANG=C.UTF-8

install_app() {
    echo "redmine redmine/instances/default/dbconfig-install boolean false" | debconf-set-selections
    # The package's own script runs Bundler too, and must not be sent to our Gemfile.
    env -u BUNDLE_GEMFILE DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends redmine-sqlite redmine ruby-webrick
    printf '%s\n' "eval_gemfile '$CODE/Gemfile'" "gem 'webrick'" >"$BUNDLE_GEMFILE"
    bundle install --local --quiet
}

# Debian's Redmine keeps its data in $CODE/instances/NAME, so the name is the way from there to our folder.
configure() { export REDMINE_INSTANCE=../../../..$PWD DATABASE_URL=sqlite3:$PWD/redmine.db; }

seed_app() {
    configure
    mkdir config files log tmp
    echo "production: {adapter: sqlite3, timeout: 30000}" >config/database.yml
    ruby -rsecurerandom -e 'puts SecureRandom.hex(32)' >config/secret_key.txt
    (cd "$CODE" && bundle exec ruby -r./config/environment "$HERE/seed.rb")
    rm -rf log/* tmp/*
}

serve_app() {
    configure
    cd "$CODE"
    exec bundle exec ruby -r./config/environment -e \
        "Rack::Handler.get('webrick').run(Rails.application, Host: '127.0.0.1', Port: $PORT, AccessLog: [])"
}

main "$@"
