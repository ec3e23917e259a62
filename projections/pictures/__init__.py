"""What every game's picture is made with."""
