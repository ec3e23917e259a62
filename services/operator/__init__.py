"""What the operator can do and see."""
