"""The rules: one turn applied to a batch of scenes. Every roll and decision is asked of an engine."""
