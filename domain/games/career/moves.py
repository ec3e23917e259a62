"""The eleven moves, in their canonical spelling."""

from dataclasses import dataclass, field

from bottlepost.domain.games.career.office import Department, Marker


@dataclass(frozen=True, slots=True)
class Stay:
    def __str__(self) -> str:
        return "stay"


@dataclass(frozen=True, slots=True)
class Jump:
    places: int

    def __str__(self) -> str:
        return f"jump {self.places}"


@dataclass(frozen=True, slots=True)
class Take:
    marker: Marker

    def __str__(self) -> str:
        return f"take {self.marker}"


@dataclass(frozen=True, slots=True)
class Pub:
    def __str__(self) -> str:
        return "pub"


@dataclass(frozen=True, slots=True)
class Gate:
    def __str__(self) -> str:
        return "gate"


@dataclass(frozen=True, slots=True)
class Leave:
    def __str__(self) -> str:
        return "leave"


@dataclass(frozen=True, slots=True)
class Bid:
    amount: int

    def __str__(self) -> str:
        return f"bid {self.amount}"


@dataclass(frozen=True, slots=True)
class Keep:
    def __str__(self) -> str:
        return "keep"


@dataclass(frozen=True, slots=True)
class Change:
    def __str__(self) -> str:
        return "change"


@dataclass(frozen=True, slots=True)
class Report:
    # Alphabetical.
    markers: tuple[Marker, ...]
    # Set on the one legal report that holds nothing back, which is what `report all` means.
    is_all: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"report {' '.join(self.markers) or 'none'}"


@dataclass(frozen=True, slots=True)
class Place:
    department: Department

    def __str__(self) -> str:
        return f"place {self.department}"


Move = Stay | Jump | Take | Pub | Gate | Leave | Bid | Keep | Change | Report | Place
