"""How K Street is shown."""
