# shellcheck shell=bash
# What the scripts share: the package lists, installing and building. Sourcing this file moves to
# the root of the repository.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Names that Debian 12 and 13 and Ubuntu 24.04 share, one a line. g++ brings the default compiler's
# C++ library, which CaDiCaL needs.
run_packages=(
    cmake
    g++
    gcc
    gnuplot-nox
    libassimp-dev
    libc6-dev
    libcadical-dev
    libcsv-dev
    libexpat1-dev
    libisal-dev
    libjansson-dev
    libspng-dev
    libunistring-dev
    libzstd-dev
    make
    nettle-dev
    pkgconf
    zlib1g-dev
)
gate_packages=(
    "${run_packages[@]}"
    git
    hyperfine
    valgrind
)
test_packages=(
    "${gate_packages[@]}"
    clang
    libclang-rt-dev
    libcmocka-dev
    libjson-validator-perl
    llvm
    parallel
    python3
)
port_packages=(
    "${gate_packages[@]}"
    dpkg-dev
    file
    gcc-aarch64-linux-gnu
    gcc-mingw-w64-x86-64-win32
    libc6-dev-arm64-cross
    qemu-user
    tcc
)
wasm_packages=(
    clang
    libclang-rt-dev-wasm32
    lld
    wasi-libc
)
platform_packages=(
    "${port_packages[@]}"
    "${wasm_packages[@]}"
    mono-mcs
    nodejs
    wine
    wine64
)
lint_packages=(
    "${test_packages[@]}"
    clang-format
    clang-tidy
    shellcheck
)

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# All that a compiler needs to build the solver library.
library_sources=(-Icore -Icore/include)
for file in core/*/*.c; do
    [[ $file == core/cli/* ]] || library_sources+=("$file")
done
# shellcheck disable=SC2034 # the scripts use it
golden_sources=(core/solver/tests/golden/golden.c core/solver/tests/scenes.c)
# Clang 14 can move a vectorised loop's load past a store. The kernel has its own SIMD, and its
# short loops are far faster than the memory.copy and memory.fill that Clang would make of them.
# shellcheck disable=SC2034,SC2054 # the scripts use it, and its commas are the linker's
wasm_compiler=(clang --target=wasm32-wasi -std=c11 -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint
    -msign-ext -fno-vectorize -mllvm -disable-loop-idiom-all -ftls-model=local-exec
    -Wl,--stack-first,-z,stack-size=1048576)

say() {
    printf '==> %s\n' "$*" >&2
}

# install_for run|gate|test|port|wasm|platform|lint: installs whichever of that job's packages are
# missing. Without apt it lists them and goes on, since they may be there under other names.
install_for() {
    local wanted=() missing=() as_root=() package
    case $1 in
    run) wanted=("${run_packages[@]}") ;;
    gate) wanted=("${gate_packages[@]}") ;;
    test) wanted=("${test_packages[@]}") ;;
    port) wanted=("${port_packages[@]}") ;;
    wasm) wanted=("${wasm_packages[@]}") ;;
    platform) wanted=("${platform_packages[@]}") ;;
    lint) wanted=("${lint_packages[@]}") ;;
    esac
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt-get. Install your own equivalents of: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Packages are missing. As root, run: apt-get install ${missing[*]}"
            exit 2
        fi
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# build DIRECTORY [CMAKE_OPTION...]
build() {
    say "Building in $1"
    cmake -S . -B "$1" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "${@:2}"
    cmake --build "$1" --parallel "$cores"
}

# sanitized COMMAND...: runs a command that starts sanitized programs. LLVM 14's sanitizers die at
# start-up where the kernel randomises addresses widely.
sanitized() {
    local launcher=()
    if setarch -R true 2>/dev/null; then
        launcher=(setarch -R)
    fi
    UBSAN_OPTIONS=print_stacktrace=1 "${launcher[@]}" "$@"
}
