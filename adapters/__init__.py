"""All that touches the outside: HTTP, pages, mail, the command, files and databases."""
