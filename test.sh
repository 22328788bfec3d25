#!/usr/bin/env bash
# Runs every test. Those that need other people's maps run only if SKERRIES_TEST_DATA names them.
set -euo pipefail
cd "$(dirname "$0")"

cargo test --locked -- ${SKERRIES_TEST_DATA:+--include-ignored}

[ -d .venv ] || python3 -m venv .venv
. .venv/bin/activate
pip install --quiet --upgrade pip
pip install --quiet --group test
maturin develop --quiet --locked
pytest --quiet
