"""By default each behaviour is tested once. `--all` adds what is marked `exhaustive`."""

import pytest

from bottlepost.domain.games import current_rules


def sampled(values, by_default, name=None):
    """Parameters, of which only those that `by_default` picks are run without `--all`."""
    return [
        pytest.param(
            *(each if isinstance(each, tuple) else [each]),
            id=name and name(each),
            marks=() if by_default(each) else pytest.mark.exhaustive,
        )
        for each in values
    ]


def each_kind(*by_default):
    """For a behaviour that is the same in every game."""
    return pytest.mark.parametrize("kind", sampled(current_rules(), by_default.__contains__))
