"""The ordinary tables, with one set of SQL for both databases."""
