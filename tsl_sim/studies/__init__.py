"""The users' questions, one module each. A study returns a `Result`."""
