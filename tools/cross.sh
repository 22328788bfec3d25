#!/usr/bin/env bash
# Tries other systems from x86-64 Debian: tools/cross.sh [arm|windows|macos|python]..., or all of them.
# The Rust tests run for ARM Linux under qemu and for Windows under Wine. For macOS the code is only checked.
# The tests of the Python package run on the oldest Python and NumPy. Windows and Python need micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(pwd)/target/cross"
mkdir -p "$work"

need() {
    dpkg --status "$@" >/dev/null 2>&1 || { echo "error: run: apt-get install $*" >&2 && exit 1; }
}

cargo_for() {
    local target=$1 verb=$2
    shift 2
    rustup target add "$target"
    CARGO_PROFILE_DEV_DEBUG=false cargo "$verb" --locked --all-features --target "$target" --target-dir "$work" "$@"
}

arm() {
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # The tests of the command start it themselves, which the system may not know how to do.
    export SKERRIES_TEST_RUNNER=qemu-aarch64
    # qemu does not tell a process that its child could not start, nor let it adopt orphans.
    cargo_for aarch64-unknown-linux-gnu test --tests --no-fail-fast -- \
        --skip a_program_that_cannot_start --skip their_tool_is_named --skip no_child_outlives
}

windows() {
    need gcc-mingw-w64-x86-64 wine wine64
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEPREFIX="$work/wine" WINEDEBUG=-all
    # The tests of `check` run Python programs.
    export WINEPATH="$work/windows-python"
    [ -d "$WINEPATH" ] || micromamba create --quiet --yes --prefix "$WINEPATH" --platform win-64 --channel conda-forge python=3.11
    # Wine names files by the locale. Before version 9 it lacks the library that Rust seeds its hashes from.
    export LC_ALL=C.UTF-8
    wineboot --init
    library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T len) { return RtlGenRandom(bytes, len); }
C
    cargo_for x86_64-pc-windows-gnu test --tests --no-fail-fast
}

macos() {
    # A check links nothing, so SQLite need not be built with Apple's headers.
    export LIBSQLITE3_SYS_USE_PKG_CONFIG=1
    cargo_for aarch64-apple-darwin check --workspace --exclude skerries-web --all-targets
}

python() {
    local oldest="$work/oldest-python"
    [ -d "$oldest" ] || micromamba create --quiet --yes --prefix "$oldest" --channel conda-forge python=3.10 pip
    export PATH="$oldest/bin:$PATH"
    pip install --quiet --group test 'numpy==1.23.*'
    pip install --quiet --force-reinstall --no-deps "${SKERRIES_WHEEL:-.}"
    # The others test the engine and its formats, which are the same in any Python.
    pytest --quiet python/tests/test_{arrays,bridges,combinations,dask,errors,frames,layers,ndimage,options,questions,travel,xarray}.py
}

[ $# -gt 0 ] || set -- arm windows macos python
for system; do
    case $system in
    arm | windows | macos | python) ("$system") ;;
    *) echo "error: give arm, windows, macos or python" >&2 && exit 2 ;;
    esac
done
