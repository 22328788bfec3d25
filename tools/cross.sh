#!/usr/bin/env bash
# Runs the Rust tests for another system, from x86-64 Debian: tools/cross.sh arm|windows [CARGO_OPTIONS].
# ARM Linux runs under qemu, and Windows under Wine. Windows needs micromamba too.
set -euo pipefail
cd "$(dirname "$0")/.."
work="$(pwd)/target/cross"
mkdir -p "$work"

need() {
    dpkg --status "$@" >/dev/null 2>&1 || { echo "error: run: apt-get install $*" >&2 && exit 1; }
}

system=${1:-}
shift || true
case $system in
arm)
    need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    target=aarch64-unknown-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # The tests of the command start it themselves, which the system may not know how to do.
    export SKERRIES_TEST_RUNNER=qemu-aarch64
    ;;
windows)
    need gcc-mingw-w64-x86-64 wine wine64
    target=x86_64-pc-windows-gnu
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEPREFIX="$work/wine" WINEDEBUG=-all
    # The tests of `check` run Python programs.
    [ -d "$work/python" ] || micromamba create --quiet --yes --prefix "$work/python" --platform win-64 --channel conda-forge python=3.11
    export WINEPATH="$work/python"
    # Wine names files by the locale. Before version 9 it lacks the library that Rust seeds its hashes from.
    export LC_ALL=C.UTF-8
    wineboot --init
    library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    [ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T len) { return RtlGenRandom(bytes, len); }
C
    ;;
*)
    echo "error: give arm or windows" >&2 && exit 2
    ;;
esac

rustup target add $target
CARGO_PROFILE_DEV_DEBUG=false cargo test --locked --tests --all-features --target $target --target-dir "$work" "$@"
