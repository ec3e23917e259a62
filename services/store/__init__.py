"""How the services read and write: ports, the unit of work, idempotency and followers."""
