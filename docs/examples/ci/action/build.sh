#!/usr/bin/env bash
# build.sh key       prints key=..., which names this source on this system
# build.sh into DIR  installs what the programs need, and builds them into DIR unless they are there

set -euo pipefail
folder=$(realpath -m "${2:-.}")
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/../../../../scripts/setup.sh"

if [[ $1 == key ]]; then
    hash=$({
        cat /etc/os-release
        find CMakeLists.txt core verify fuzz bench docs/examples scripts -type f -print0 |
            sort -z | xargs -0 sha256sum
    } | sha256sum)
    echo "key=wfckit-$(uname -m)-${hash%% *}"
    exit
fi

install_for gate
if [[ ! -x $folder/wfc-bench ]]; then
    build build/action -DCMAKE_BUILD_TYPE=Release
    mkdir -p "$folder"
    cp build/action/bin/wfc-* "$folder"
fi
