"""What entries mean. Pure: no I/O, no clock and no randomness. Not part of the public API."""
