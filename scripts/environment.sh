# What ./run and ./run-tests share. The caller sets $root. All that is printed here goes to standard error.
venv=$root/.venv
pins=$root/requirements.txt
yes=

say() { printf '%s\n' "$@" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }

agreed() {
    [[ -n $yes || -n ${CI:-} ]] && return
    [[ -t 0 ]] || return 1
    read -r -p "$1 [y/N] " answer && [[ $answer == [yY]* ]]
}

# Installs the project, with the extras named in $1, unless nothing has changed since it last did.
install_packages() {
    local extras=${1:-} stamp=$venv/.installed${1:+-$1} wanted
    wanted="$root $(cat "$root/pyproject.toml" "$pins" | cksum)"
    [[ -x $venv/bin/python && -f $stamp && $(<"$stamp") == "$wanted" ]] && return

    say "Installing Python packages into $venv. The first time takes a few minutes."
    # An environment breaks when its Python is removed, or when the checkout moves.
    "$venv/bin/pip" --version >/dev/null 2>&1 || create_environment
    install_torch
    local project=(--constraint "$pins" --editable "$root${extras:+[$extras]}")
    # uv is much the faster, but only pip reads pip's configuration, which some networks need.
    uv_install "${project[@]}" || pip_install "${project[@]}" ||
        fail "The packages could not be installed, for the reason above." "Check the network, and run this again."
    echo "$wanted" | tee "$venv/.installed" >"$stamp"
}

fetch_browser_and_models() {
    [[ -f $venv/.ready ]] && return
    "$venv/bin/assistant" setup ${yes:+--yes} >&2 && touch "$venv/.ready"
}

pin() { grep -o "^$1==[^ ]*" "$pins"; }
pip_install() { "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2; }

uv_install() {
    pip_install "$(pin uv)" && "$venv/bin/uv" pip install --quiet --system-certs --compile-bytecode --python "$venv" "$@"
}

create_environment() {
    local python
    for python in python3 python3.13 python3.12 python3.11 python3.14; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$venv" >&2 && return
            fail "$python could not create $venv." "On Debian and Ubuntu, install python3-venv, and run this again."
        fi
    done
    fail "Python 3.11 or newer was not found." "Install it from https://www.python.org/downloads, and run this again."
}

# On Linux the usual build of PyTorch brings gigabytes of CUDA that nothing here uses.
install_torch() {
    local torch
    torch=$(pin torch)
    [[ $(uname) == Linux ]] || return 0
    pip_install --no-deps --no-index "$torch" 2>/dev/null && return
    pip_install --no-deps "$torch+cpu" 2>/dev/null && return
    pip_install --no-deps --index-url https://download.pytorch.org/whl/cpu "$torch+cpu" && return
    CI='' agreed "No CPU build of $torch can be had. Download the CUDA build, of about 3 GB?" ||
        fail "No CPU build of $torch can be had." "Check the network, or accept the CUDA build with --yes."
}
