#!/bin/bash
# TimeTagger: a freelance designer's working hours, tagged by client, on a single page that saves in the background.
. "$(dirname "$0")/../common.sh"
export TIMETAGGER_DATADIR=. TIMETAGGER_APP_REDIRECT=true TIMETAGGER_LOG_LEVEL=warning

install_app() { pip_install timetagger==26.1.3; }

seed_app() {
    python -c 'import bcrypt, os; print("ada:" + bcrypt.hashpw(os.environb[b"PASSWORD"], bcrypt.gensalt()).decode())' >login
}

# The records lead up to the present, so they are made at each start.
serve_app() {
    python "$HERE/seed.py"
    TIMETAGGER_CREDENTIALS=$(<login) TIMETAGGER_BIND=127.0.0.1:$PORT exec python -m timetagger
}

main "$@"
