"""What is wrong with a score sheet or a record, and where."""


class Fault(Exception):
    def __init__(self, line: int, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.message = message
        self.event = event
