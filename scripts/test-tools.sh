# The programs that the tests run for real. Outside CI, a test whose program is missing skips and says so.

install_system_packages() {
    local missing=() sudo=()
    has apt-get || return 0
    has chromium || has chromium-browser || has google-chrome || has microsoft-edge || missing+=(chromium)
    has gnome-keyring-daemon || missing+=(gnome-keyring)
    has dbus-run-session || missing+=(dbus)
    has Xvfb || missing+=(xvfb)
    has pdftoppm || missing+=(poppler-utils)
    [[ -n $(fc-list ':lang=ja' 2>/dev/null) && -n $(fc-list ':lang=ko') ]] || missing+=(fonts-wqy-microhei fonts-dejavu-core)
    has espeak-ng || missing+=(espeak-ng)
    [[ $(/sbin/ldconfig -p) == *libportaudio* ]] || missing+=(libportaudio2)
    has xauth || missing+=(xauth)
    has unshare || missing+=(util-linux)
    has ip || missing+=(iproute2)
    ((${#missing[@]})) || return 0
    agreed "Install ${missing[*]} with apt-get?" || return 0
    ((EUID == 0)) || sudo=(sudo)
    local apt=(${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    # One unreachable source fails the update, though the packages may still be had.
    "${apt[@]}" update || true
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

install_ollama() {
    local folder=$root/.tools/ollama conda
    [[ -x $folder/bin/ollama ]] || has ollama && return
    for conda in micromamba mamba conda; do
        has "$conda" || continue
        say "Installing Ollama into $folder."
        CONDA_PKGS_DIRS=$root/.tools/packages \
            "$conda" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge 'ollama=0.24.0=cpu*'
        return
    done
    say "Ollama was not found, nor micromamba, mamba or conda to install it with."
    return 1
}
