"""Scoring the reader against labelled photos. Needs no PyTorch."""
