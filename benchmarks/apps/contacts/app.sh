#!/bin/bash
# Flask-AppBuilder: contacts in groups, with menus, icons in each row, filters that a script adds and Select2 lists.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install flask-appbuilder==5.0.2 "sqlalchemy==2.0.*"; }

seed_app() { python "$HERE/seed.py"; }

serve_app() { exec flask --app "$HERE/book.py" run --port "$PORT"; }

main "$@"
