#!/usr/bin/env bash
# Installs the grader in an environment of its own. Gradescope's harness runs on the system's python3, which stays as it is.
set -euo pipefail

root="${AUTOGRADER_ROOT:-/autograder}"
source="$root/source"
venv="$root/venv"
version="$(cat "$source/python-version")"

# Workers may run as another user, who must read the libraries and not the cases.
umask 022
chmod 700 "$source"

suitable() {
    "$1" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11) or sys.version_info.releaselevel != "final")' 2>/dev/null
}

install_with() {
    "$1" -m venv --clear "$venv" &&
        "$venv/bin/python" -m pip install --quiet --no-cache-dir --prefer-binary -r "$source/requirements.txt" "$source"/*.whl
}

install_with_present_python() {
    for python in "python$version" python3 python3.{11..15}; do
        if suitable "$python" && install_with "$python"; then
            return
        fi
    done
    return 1
}

# Ubuntu 22.04's own python3.11 is a release candidate, so uv fetches a standalone build.
install_with_fetched_python() {
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
    fi
    python3 -m pip install --quiet --no-cache-dir --upgrade --target "$root/uv" 'uv>=0.8'
    export UV_PYTHON_INSTALL_DIR="$root/python" UV_NO_CACHE=1
    "$root/uv/bin/uv" python install --no-bin "$version"
    install_with "$("$root/uv/bin/uv" python find --managed-python "$version")"
}

install_with_present_python || install_with_fetched_python
cd "$source"
"$venv/bin/python" -I -m autograder.packages.gradescope.prepare "$source"
