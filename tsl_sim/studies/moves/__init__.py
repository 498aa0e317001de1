"""Looking up moves, official or homebrew."""
