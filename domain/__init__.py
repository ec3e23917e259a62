"""The games and the aggregates. Pure: no I/O, clock or ambient randomness."""
