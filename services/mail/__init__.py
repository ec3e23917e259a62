"""Play by post: what a letter means, and which letters go out."""
