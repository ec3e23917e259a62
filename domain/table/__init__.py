"""The Game aggregate: its events, its commands, and how events change it."""
