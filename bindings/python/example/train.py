"""Teaches a network to move as pioneer would, in games against itself (DAgger), for bot.py.

pip install torch
python train.py [STEPS]
"""

import sys
from concurrent.futures import ThreadPoolExecutor

import explorandum
import torch
from model import MEMORY, PLANES, RANGE, SIDE, features, make_network, turned, turned_steps

STEPS = int(sys.argv[1]) if sys.argv[1:] else 4000
GAMES = 128
KEPT_STEPS = 2000
LESSONS_A_STEP = 2
LESSON_SIZE = 512

torch.manual_seed(1)
torch.set_num_threads(1)
batch = explorandum.SelfPlay(
    GAMES,
    players=4,
    map=[f"gen:{style},seed=1..1000" for style in ["coast", "lakes", "ranges", "isles"]],
    range=RANGE,
    memory=MEMORY,
    teacher="pioneer",
)
network = make_network()
optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
inputs = torch.empty(KEPT_STEPS * GAMES, PLANES, SIDE, SIDE, dtype=torch.float16)
labels = torch.empty(KEPT_STEPS * GAMES, dtype=torch.int64)


def learn(rows_kept: int, rate: float) -> float:
    rows, symmetry = torch.randint(rows_kept, [LESSON_SIZE]), int(torch.randint(8, []))
    logits = network(turned(inputs[rows], symmetry).float())[:, turned_steps(symmetry)]
    # A teacher that has retired says WAIT, which is no step.
    loss = torch.nn.functional.cross_entropy(logits, labels[rows], ignore_index=8)
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    optimiser.param_groups[0]["lr"] = rate
    optimiser.step()
    return loss.item()


turns = batch.reset(seed=1)
with ThreadPoolExecutor(1) as background:
    for step in range(STEPS):
        left = 1 - step / STEPS
        seen = features(torch.from_numpy(turns.observation["memory"]))
        advice = torch.as_tensor(turns.advice)
        first = step % KEPT_STEPS * GAMES
        inputs[first : first + GAMES], labels[first : first + GAMES] = seen, advice

        # The network makes ever more of the moves, and so learns to correct its own mistakes.
        is_closed = torch.from_numpy(turns.observation["action_mask"][:, :8] == 0)
        own = network(seen).masked_fill(is_closed, -torch.inf).argmax(1)
        moves = torch.where(torch.rand(GAMES) < 0.3 + 0.7 * left, advice, own)

        # A step releases the GIL, so the teacher thinks while the network learns.
        next_turns = background.submit(batch.step, moves.numpy())
        for _ in range(LESSONS_A_STEP):
            loss = learn(min(step + 1, KEPT_STEPS) * GAMES, rate=2e-3 * left)
        turns = next_turns.result()
        if step % 500 == 0:
            print(f"step {step} of {STEPS}: loss {loss:.2f}", flush=True)
torch.save(network.state_dict(), "policy.pt")
