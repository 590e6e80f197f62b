# Sourced by scripts/demo and scripts/test: makes .venv, and installs the package and GNU Octave.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# install_package EXTRAS
install_package() {
    if [ ! -x .venv/bin/pip ]; then
        echo "Making a virtual environment in .venv." >&2
        "${PYTHON:-python3}" -m venv .venv
    fi
    local stamp=".venv/installed-$1"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Installing matkmeans[$1] into .venv." >&2
        .venv/bin/pip install --quiet --editable ".[$1]"
        cp pyproject.toml "$stamp"
    fi
}

install_octave() {
    if octave-cli --no-init-file --quiet --eval "pkg load statistics" >/dev/null 2>&1; then
        return
    fi
    if ! command -v apt-get >/dev/null; then
        echo "GNU Octave or its statistics package is missing; without apt-get, install them yourself." >&2
        return 1
    fi
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    echo "GNU Octave is missing. Running: ${sudo[*]} apt-get install octave octave-statistics" >&2
    "${sudo[@]}" apt-get update -qq >&2 &&
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends octave octave-statistics >/dev/null
}
