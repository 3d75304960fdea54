# What ./run and ./run-tests share. The caller sets $root. All that is printed here goes to standard error.
venv=$root/.venv
yes=

say() { printf '%s\n' "$@" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }

agreed() {
    [[ -n $yes || -n ${CI:-} ]] && return
    [[ -t 0 ]] || return 1
    read -r -p "$1 [y/N] " answer && [[ $answer == [yY]* ]]
}

# Sets $pins and $pythons, the versions that those pins have builds for, the best first. Fails where there are none.
know_platform() {
    local system libc
    system="$(uname) $(uname -m)"
    pins=$root/requirements.txt pythons="3.13 3.12 3.11 3.14"
    case $system in
        "Linux x86_64" | "Linux aarch64")
            libc=$(getconf GNU_LIBC_VERSION 2>/dev/null) || libc=
            [[ $libc =~ ^glibc\ 2\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 28)) ||
                fail "PyTorch and ONNX Runtime need glibc 2.28 or newer, and this system has ${libc:-no glibc}." \
                    "Use a distribution that has it, such as Debian 10, Ubuntu 20.04 or anything later."
            ;;
        "Darwin arm64" | "Darwin x86_64")
            local macos
            macos=$(sw_vers -productVersion)
            ((${macos%%.*} >= 13)) || fail "ONNX Runtime needs macOS 13 or newer, and this is $macos." "Upgrade macOS."
            if [[ $system == *x86_64 ]]; then
                pins=$root/scripts/pins/intel-mac.txt pythons="3.12 3.11"
            elif ((${macos%%.*} == 13)); then
                pins=$root/scripts/pins/macos-13.txt pythons="3.13 3.12 3.11"
            fi
            ;;
        MINGW* | MSYS* | CYGWIN*) fail "This script is for Linux and macOS." "For Windows, see docs/getting-started.md." ;;
        *) fail "PyTorch and ONNX Runtime have no builds for $system." "Use Linux, macOS or Windows, on x86-64 or ARM64." ;;
    esac
}

# Is $1 an ordinary CPython of one of $pythons, made for this processor?
suits() {
    "$1" -c '
import platform, sys, sysconfig
ordinary = platform.python_implementation() == "CPython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
sys.exit(not (ordinary and platform.machine() == sys.argv[1] and "%d.%d" % sys.version_info[:2] in sys.argv[2].split()))
' "$(uname -m)" "$pythons" 2>/dev/null
}

# Installs the project, with the extras named in $1, unless nothing has changed since it last did.
install_packages() {
    local extras=${1:-} stamp=$venv/.installed${1:+-$1} wanted
    know_platform
    wanted="$root $(cat "$root/pyproject.toml" "$pins" | cksum)"
    [[ -x $venv/bin/python && -f $stamp && $(<"$stamp") == "$wanted" ]] && return

    say "Installing Python packages into $venv. The first time takes a few minutes."
    # An environment breaks when its Python is removed, or when the checkout moves.
    { "$venv/bin/pip" --version >/dev/null 2>&1 && suits "$venv/bin/python"; } || create_environment
    install_torch
    local project=(--constraint "$pins" --editable "$root${extras:+[$extras]}")
    # uv is much the faster, but only pip reads pip's configuration, which some networks need.
    uv_install "${project[@]}" || pip_install "${project[@]}" ||
        fail "The packages could not be installed, for the reason above." \
            "If it names a package, that has no build for this system. Otherwise, check the network and run this again."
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
    local version python
    for version in 3 $pythons; do
        python=python$version
        suits "$python" || continue
        "$python" -m venv --clear "$venv" >&2 && return
        fail "$python could not create $venv." "On Debian and Ubuntu, install python3-venv, and run this again."
    done
    version=${pythons%% *}
    say "The packages need one of Python ${pythons// /, }, and none was found. Fetching $version into $root/.tools."
    fetch_python "$version" ||
        fail "Python $version could not be fetched." "Install it from https://www.python.org/downloads, and run this again."
}

# uv fetches a Python. Where it is missing, the pip of any Python fetches uv.
fetch_python() {
    local uv=uv
    if ! has uv; then
        uv=$root/.tools/uv/bin/uv
        [[ -x $uv ]] || python3 -m pip install --quiet --target "$root/.tools/uv" "$(pin uv)" >&2 || return
    fi
    # As variables, which an older uv ignores.
    UV_PYTHON_INSTALL_DIR=$root/.tools/python UV_VENV_CLEAR=1 UV_SYSTEM_CERTS=1 \
        "$uv" venv --quiet --seed --no-project --python "$1" "$venv" >&2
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
