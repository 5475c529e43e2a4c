"""Speed, shown as ratios from one run. Run one with python -m benchmarks.NAME."""
