"""The speed benchmarks. bench/run.sh builds what they need and runs them."""
