"""Tables to train on. They range wider than the filmed ones, and lack the cues that only renders have."""
