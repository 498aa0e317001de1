"""The users' questions, a folder each."""
