"""The network that train.py and bot.py share, and what it is shown."""

import torch
from torch import Tensor, nn

RANGE = 3
MEMORY = 16
SIDE = 11
BLOCK = 3
PLANES = 8


def make_network() -> nn.Module:
    """It takes `features`, and gives a logit for each of the eight steps."""
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(PLANES * SIDE * SIDE, 256),
        nn.ReLU(),
        nn.Linear(256, 128),
        nn.ReLU(),
        nn.Linear(128, 8),
    )


def features(memory: Tensor) -> Tensor:
    """Four planes of the cells nearby, and the same of the whole window in blocks of 3 x 3."""
    land, water, mountain, nearness = memory.unbind(1)
    blocked, distance = water + mountain, 1 - nearness
    planes = torch.stack([land, blocked, land * distance, water * distance], 1)
    nearby = slice(MEMORY - SIDE // 2, MEMORY + SIDE // 2 + 1)
    return torch.cat([planes[..., nearby, nearby], nn.functional.avg_pool2d(planes, BLOCK)], 1)


def turned(planes: Tensor, symmetry: int) -> Tensor:
    """The planes under one of a square's eight symmetries: a mirror or not, then quarter turns."""
    return (planes.flip(-1) if symmetry >= 4 else planes).rot90(symmetry % 4, (-1, -2))


def turned_steps(symmetry: int) -> Tensor:
    """The step that each step becomes under that symmetry."""
    return (torch.arange(8) * (-1 if symmetry >= 4 else 1) + 2 * symmetry) % 8
