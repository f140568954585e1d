"""Rendering and filming with known truth, for training, tests and benchmarks."""
