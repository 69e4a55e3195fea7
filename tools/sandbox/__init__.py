"""Private processes, displays and browsers for tests, benchmarks and recordings."""
