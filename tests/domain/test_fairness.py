from collections import Counter

from bottlepost.domain.fairness import shuffled

SEED, CARDS = "ab" * 32, [str(number) for number in range(20)]


def test_every_order_is_equally_likely():
    counts = Counter(shuffled("abcd", SEED, ["x"], k) for k in range(24_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 24
    # With 23 degrees of freedom, a fair shuffle passes 49.7 once in a thousand times.
    assert chi_squared < 49.7


def test_shuffle_depends_on_the_seed_each_entropy_and_its_number():
    orders = {
        shuffled(CARDS, SEED, ["x", "y"], 0),
        shuffled(CARDS, "cd" * 32, ["x", "y"], 0),
        shuffled(CARDS, SEED, ["z", "y"], 0),
        shuffled(CARDS, SEED, ["x", "z"], 0),
        shuffled(CARDS, SEED, ["x", "y"], 1),
    }
    assert len(orders) == 5


def test_order_in_which_cards_are_gathered_plays_no_part():
    assert shuffled(CARDS, SEED, [], 0) == shuffled(reversed(CARDS), SEED, [], 0)
