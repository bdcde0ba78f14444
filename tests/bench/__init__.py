"""The benchmark: `python -m tests.bench [ROW ...]`. docs/speed.md gives its method."""
