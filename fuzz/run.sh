#!/usr/bin/env bash
# Fuzzes each parser on one core: fuzz/run.sh [SECONDS_EACH]. What fails is kept in fuzz/artifacts.
# Needs `cargo install cargo-fuzz`, and the Python that ./test.sh sets up. Stable Rust will do.
# The companions target writes files: TMPDIR=/dev/shm makes it far quicker.
set -euo pipefail
cd "$(dirname "$0")"

python seed.py
for target in $(cargo fuzz list); do
    cargo fuzz run --sanitizer none "$target" -- -max_total_time="${1:-120}" -timeout=10 -rss_limit_mb=1024
done
