"""The words that moves are written in. Each effect, event, fact, metric and field of state is one record."""
