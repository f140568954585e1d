"""Timed throws and taps in, moves and questions out. Pure: no lock, clock or I/O."""
