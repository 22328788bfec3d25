"""One module for each generated section of docs/performance.md."""
