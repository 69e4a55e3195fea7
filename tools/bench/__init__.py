"""Benchmarks. Each gives ratios to a peer measured in the same run."""
