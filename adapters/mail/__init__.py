"""Mail: reading what arrives, writing letters, and carrying both."""
