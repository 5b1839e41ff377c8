"""Measurements. Run each with `python -m benchmarks.NAME`; see docs/performance.md."""
