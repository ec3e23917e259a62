"""HTTP, mail, the command line, storage and file formats. They translate, and hold no rule."""
