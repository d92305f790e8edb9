"""Benchmarks. Each is a program, and none is a test: `python -m tests.bench.NAME`."""
