"""The web page, what answers it, and the two ways to serve it."""
