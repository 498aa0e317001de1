"""The rules: one turn applied to a batch of scenes. An engine answers each draw, and a policy each decision."""

# Each of these registers the handlers of its effects.
from tsl_sim.rules import conditions, moves, picks, reactions, resources, rolls, strings  # noqa: F401
