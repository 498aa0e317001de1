"""Who answers the rules' decisions: a file's habits, several rival habits at once, or a solver."""
