"""Enters the policy that train.py saved: explorandum play bot.py frontier"""

from collections import Counter
from pathlib import Path

import explorandum
import torch
from model import MEMORY, RANGE, features, make_network, turned, turned_steps

STEPS = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
TURNED_STEPS = torch.stack([turned_steps(symmetry) for symmetry in range(8)])
# Each earlier visit takes this much off a step's logit, so that it cannot walk in circles.
REVISIT_COST = 1.0

torch.set_num_threads(1)
network = make_network().requires_grad_(False)
network.load_state_dict(torch.load(Path(__file__).with_name("policy.pt")))
visits: Counter[tuple[int, int]] = Counter()


def policy(seen: explorandum.Observation) -> int:
    planes = features(torch.from_numpy(seen["memory"][None]))
    all_ways = torch.cat([turned(planes, symmetry) for symmetry in range(8)])
    logits = network(all_ways).gather(1, TURNED_STEPS).mean(0).tolist()
    x, y = seen["position"].tolist()
    visits[x, y] += 1
    worth = {
        step: logits[step] - REVISIT_COST * visits[x + east, y + south]
        for step, (east, south) in enumerate(STEPS)
        if seen["action_mask"][step]
    }
    return max(worth, key=worth.__getitem__, default=explorandum.MOVES.index("WAIT"))


explorandum.serve(policy, range=RANGE, memory=MEMORY, begin=lambda _: visits.clear())
