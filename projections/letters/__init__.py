"""What letters say, apart from how mail carries them."""
