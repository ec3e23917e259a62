"""The inbox page of the demo. `serve` never mounts it."""
