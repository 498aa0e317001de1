"""Is this move or playbook fair? `study` puts the answer together; docs/balance.md gives the method."""
