"""Processor time from a change of a control in the GM's tab to each answer, bars included: python benchmarks/lab.py"""

import time
from statistics import median

import tsl_sim
from tsl_sim.scenario.rulebook import PLAYBOOK_FILES

PLAYBOOKS = list(PLAYBOOK_FILES)
PARTIES = 5


def update(size: int, style: str, first: int) -> tuple[float, float]:
    party = [{"name": name, "playbook": name} for name in (PLAYBOOKS * 2)[first : first + size]]
    gm = tsl_sim.lab({"party": party, "players": style, "foes": [{"name": "Vex", "on_condition": ["gm_move"]}]}).gm
    gm.results.worker.job.result()
    shown = []
    gm.results.body.observe(lambda _: shown.append(time.process_time()), "value")
    began = time.process_time()
    gm.cards[0].conditions["angry"].value = True
    gm.results.worker.job.result()
    return shown[0] - began, shown[-1] - began


if __name__ == "__main__":
    print("players     PCs  first answer (median, worst)  quick look (median, worst)")
    for style, size in (("balanced", 1), ("balanced", 4), ("balanced", 6), ("romantic", 4)):
        times = zip(*(update(size, style, 2 * number) for number in range(PARTIES)), strict=True)
        print(f"{style:<12}{size:<5}" + "".join(f"{median(each):.2f} s, {max(each):.2f} s{'':16}" for each in times))
