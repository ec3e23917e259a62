"""The strong bot against two random bots, and against two of its own policy: `make bench-bots`."""

import argparse

from bottlepost.adapters.cli.simulate import play_all
from bottlepost.domain.games import current_rules
from bottlepost.services.bots.simulation import Match, Standings

RIVALS = ("random", "quick")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=102, help="against each rival")
    parser.add_argument("--budget", type=float, default=0.05)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("kinds", nargs="*", default=list(current_rules()))
    given = parser.parse_args()
    print(f"{given.games} games each, with a budget of {given.budget} s and 95% intervals.\n")
    print("| Game | Wins against two `random` | Against two `quick` | Seconds a move |")
    print("|---|---|---|---|")
    for rules in map(current_rules().__getitem__, given.kinds):
        cells, seconds = [rules.title], 0.0
        for rival in RIVALS:
            options = rules.options_type.read({})
            match = Match(rules, ("strong", rival, rival), options, given.budget, given.seed)
            standings = Standings(list(play_all(match, given.games)))
            low, high = standings.interval(standings.wins[0])
            cells.append(f"{standings.wins[0]:.0%} ({low * 100:.0f} to {high * 100:.0f})")
            seconds = max(seconds, standings.seconds_per_move[0])
        print(f"| {' | '.join(cells)} | {seconds:.3f} |", flush=True)


if __name__ == "__main__":
    main()
