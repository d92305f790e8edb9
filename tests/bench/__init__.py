"""Benchmarks. They are programs and not tests; docs/performance.md says how to run them."""
