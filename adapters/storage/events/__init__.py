"""The event log. Only this folder uses the eventsourcing library."""
