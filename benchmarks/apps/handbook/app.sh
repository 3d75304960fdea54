#!/bin/bash
# MoinMoin 2: a design studio's staff handbook, with pages edited as markup, tags, revisions and settings in tabs.
. "$(dirname "$0")/../common.sh"

install_app() { pip_install moin==2.0.0b5; }

seed_app() {
    moin create-instance
    cat >>wikiconfig.py <<'END'
SECRET_KEY = "only for the benchmark"
Config.sitename = "Studio handbook"
Config.edit_locking_policy = None
Config.content_security_policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
Config.content_security_policy_report_only = ""
Config.acls[""]["default"] = "Known:read,write,create"
Config.namespace_mapping, Config.backend_mapping, Config.acl_mapping = create_mapping(
    Config.uri, Config.namespaces, Config.backends, Config.acls
)
END
    moin index-create
    python "$HERE/seed.py"
}

serve_app() { exec python "$HERE/serve.py" "$PORT"; }

main "$@"
