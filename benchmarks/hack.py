"""What `hack` costs on the shipped example, start-up included. It keeps no cache.

python benchmarks/hack.py
"""

from pathlib import Path

from ratios import show
from tables import whole

if __name__ == "__main__":
    show("hack", whole(Path(__file__).parent.parent, "-m", "tsl_sim", "hack", "hack")(), "under 30 s")
