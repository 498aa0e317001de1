"""Pages that others can read and reproduce: `study` makes one, `record` is what it embeds, `rerun` checks it."""
