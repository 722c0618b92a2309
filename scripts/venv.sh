# Sourced by the other scripts and by .ci/run, with $root set to the checkout.

# Nothing is compiled, which would need C and Rust. http-ece has no wheel, but is plain Python.
wheels_only="--only-binary :all: --no-binary http-ece"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Makes .venv and installs the lock file $1 and the project, unless that is done already.
prepare_venv() {
    stamp="$root/.venv/installed-$1"
    wanted="$root $(cat "$root/$1" "$root/pyproject.toml" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    case $(uname -s) in MINGW* | MSYS* | CYGWIN*)
        fail "On Windows, run 'pip install .' and then 'antsite serve'." \
            "On ARM use the x64 build of Python: psycopg and rustworkx have no ARM wheels."
    esac
    echo "Installing into .venv. This takes a minute or two, once." >&2
    if "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
        install_lock "$1" || fail "Delete .venv and run this again, to try another Python."
    else
        install_with_any_python "$1"
    fi
    echo "$wanted" >"$stamp"
}

# The newest Python often comes out months before its wheels, so older ones get a turn.
install_with_any_python() {
    tried=""
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        version=$("$python" -c 'import sys; assert sys.version_info >= (3, 11); print(sys.version)' \
            2>/dev/null) || continue
        case $tried in *"$version"*) continue ;; esac
        tried="$tried $version"
        "$python" -m venv --clear "$root/.venv" >&2 ||
            fail "Could not make .venv. On Debian or Ubuntu, install python3-venv."
        install_lock "$1" && return
        rm -rf "$root/.venv"
    done
    [ -n "$tried" ] || fail "Antsite needs Python 3.11 or newer, and none is on the PATH."
    fail "Install one of Python 3.11 to 3.14, and run this again. Or build what is missing," \
        "with C and Rust compilers: python3 -m venv .venv && .venv/bin/pip install -r $1"
}

# Returns 1 if a wheel is missing. Any other failure ends the script, in pip's own words.
install_lock() {
    said=$("$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        $wheels_only -r "$root/$1" -e "$root" 2>&1) && return
    missing=$(echo "$said" | sed -n 's/.*No matching distribution found for //p')
    case $said in *Retrying* | *"Could not fetch"*) missing="" ;; esac # it is the network
    [ -n "$missing" ] || fail "$said"
    echo "pip found no wheel of $missing for $("$root/.venv/bin/python" -V) on $(uname -sm)." >&2
    return 1
}
