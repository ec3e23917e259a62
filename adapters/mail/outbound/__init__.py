"""Making MIME messages of letters, and sending them."""
