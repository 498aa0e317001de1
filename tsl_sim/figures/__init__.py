"""What was counted, and the estimates that follow from it."""
