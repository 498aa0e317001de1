"""The boss-fight example hard-wired as a scalar loop, for plain Python and for numba to compile."""

from random import random


def mean_turns(trials):
    turns = 0
    for _ in range(trials):
        stats, marked, has_help = [2, 1, 0, 1], [0, 2, 3, 0], [1, 1, 1, 1]
        on_empress, on_pc = [0, 0, 0, 0], [0, 0, 0, 0]
        generic, harm, out, seat = 4, 0, 0, -1
        while harm < 5 and out < 4:
            seat = (seat + 1) % 4
            if marked[seat] > 5:
                continue
            turns += 1
            pips = int(random() * 36)
            total = pips // 6 + pips % 6 + 2 + stats[seat] - (2 if marked[seat] == 5 else 0)
            friend = (seat - 1) % 4
            own, helps = min(on_empress[seat], 1), has_help[friend] if marked[friend] <= 5 else 0
            gm_can = on_pc[seat] > 0 or generic > 0
            for _ in range(2):
                if 7 - own - helps <= total < 7:
                    on_empress[seat] -= own
                    if total + own < 7:
                        has_help[friend] = helps = 0
                    total, own = 7, 0
                if total == 7 and gm_can:
                    total, gm_can = 6, False
                    if on_pc[seat]:
                        on_pc[seat] -= 1
                    else:
                        generic -= 1
            answer = random()
            if total >= 7:
                harm += 1
                marked[seat] += harm < 5
                on_empress[seat] = on_empress[seat] % 3 + 1
            if answer < 0.5:
                marked[seat] += 1
            elif total >= 7 or answer < 0.75:
                on_pc[seat] += 1
            out += marked[seat] > 5
    return turns / trials
