"""The move language said back in plain English."""

from tsl_sim.present.english.moves import assumed, describe, describe_playbook
from tsl_sim.present.english.scenes import describe_scene

__all__ = ["assumed", "describe", "describe_playbook", "describe_scene"]
