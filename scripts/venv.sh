# Sourced by the other scripts and by .ci/run, with $root set to the checkout.

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "Antsite needs Python 3.11 or newer, and none is on the PATH." >&2
    exit 1
}

# Makes .venv and installs the lock file $1 and the project, unless that is done already.
prepare_venv() {
    stamp="$root/.venv/installed-$1"
    wanted="$root $(cat "$root/$1" "$root/pyproject.toml" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    echo "Installing into .venv. This takes a minute or two, once." >&2
    if ! "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
        find_python
        if ! "$python" -m venv --clear "$root/.venv" >&2; then
            echo "Could not make .venv. On Debian or Ubuntu, install python3-venv." >&2
            exit 1
        fi
    fi
    "$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        -r "$root/$1" -e "$root" >&2
    echo "$wanted" >"$stamp"
}
