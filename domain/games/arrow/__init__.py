"""Red Arrow: our title for an untitled design."""
