#!/usr/bin/env bash
# Runs every test. Those that need other people's maps run only if SKERRIES_TEST_DATA names them.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --workspace --locked -- ${SKERRIES_TEST_DATA:+--include-ignored}
