"""Files that people bring and take away: score sheets, records and rule pages."""
