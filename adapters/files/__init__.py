"""The file formats: score sheets and records."""
