"""The parts of `sweep`, which `study` puts together: the grid, its cells, running them and saving them."""
