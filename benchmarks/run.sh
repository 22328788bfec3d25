#!/usr/bin/env bash
# Builds an optimised package beside its peers, runs the benchmarks and rewrites docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d .venv ] || python3 -m venv .venv
. .venv/bin/activate
pip install --quiet --upgrade pip
pip install --quiet --group benchmark
maturin develop --quiet --locked --release
sync # Writing the build to disk would take a core from the first timings.
python -m benchmarks "$@"
