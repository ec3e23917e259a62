"""Reaching a mail server: credentials, TLS, and what can go wrong."""
