"""Plain values that the services pass around and store."""
