"""A game's log: its entries, and the hash chain and shuffles that make it auditable."""
