"""Synthetic problems, the bundled data sets, and the loader for your own."""
