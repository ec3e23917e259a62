"""The labels of the replies that we offer when we are not sure what a line meant."""

# A bare number or letter could be a move, in one game or another.
LABELS = ("R1", "R2", "R3", "R4", "R5")
