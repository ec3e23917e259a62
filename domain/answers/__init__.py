"""Understanding an answer in everyday words, against the moves that the seat could make."""
