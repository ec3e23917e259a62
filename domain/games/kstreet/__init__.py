"""K Street, by comfect."""
