"""What every game implements, and the pieces that games share."""
