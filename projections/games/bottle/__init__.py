"""How Message in a Bottle is shown."""
