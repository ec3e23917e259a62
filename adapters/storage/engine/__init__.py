"""SQLite and PostgreSQL: connections, transactions, leases and the schema."""
