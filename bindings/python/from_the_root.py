"""Builds the package from the repository's root when pip is given this folder."""

import os
from pathlib import Path

from setuptools.build_meta import *  # noqa: F403

os.chdir(Path(__file__).resolve().parents[2])
