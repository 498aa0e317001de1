"""What a hack does: the book and the hack, played on the same dice."""
