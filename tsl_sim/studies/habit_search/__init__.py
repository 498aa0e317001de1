"""Looking for better habits among those that a file can state and a table can remember."""
