"""Career, by RobertC."""
