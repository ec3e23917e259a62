"""Words as people type them, and as we say things back."""
