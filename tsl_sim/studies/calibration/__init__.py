"""The parts of `calibrate`: what is wanted, what can be changed, and the search between the two."""
