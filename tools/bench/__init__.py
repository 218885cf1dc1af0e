"""Benchmarks. Each part prints Markdown tables for docs/performance.md."""
