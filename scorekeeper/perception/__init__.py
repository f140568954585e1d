"""Frames in, observations out: the only part of following play that sees pixels."""
