"""The `bottlepost` command."""
