"""What the services need from outside, as protocols. `adapters/storage` implements them."""
