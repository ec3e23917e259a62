"""Message in a Bottle, by Meldrum."""
