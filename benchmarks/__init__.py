"""Skerries beside its peers, with every answer checked. Run `python -m benchmarks --help`."""
