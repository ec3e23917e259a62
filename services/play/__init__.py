"""Everything that players do in games, and see of them."""
