#!/bin/bash
# An Otter Wiki: a family's notes on their house, as Markdown in a code editor, with a message for each save. It needs git.
. "$(dirname "$0")/../common.sh"
export SECRET_KEY="only for the benchmark" SITE_NAME="Larch Road" DISABLE_REGISTRATION=true
export READ_ACCESS=APPROVED WRITE_ACCESS=APPROVED ATTACHMENT_ACCESS=APPROVED

install_app() { pip_install otterwiki==2.26.1; }

use_this_folder() { export REPOSITORY=$PWD/pages SQLALCHEMY_DATABASE_URI=sqlite:///$PWD/wiki.db; }

seed_app() {
    use_this_folder
    python "$HERE/seed.py"
}

serve_app() {
    use_this_folder
    exec python "$HERE/serve.py" "$PORT"
}

main "$@"
