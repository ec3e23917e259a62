"""Read models: boards, stories, the lobby and letters, all made from what a seat may see."""
