"""Builds this folder's package when pip is given the whole repository."""

import os

from setuptools.build_meta import *  # noqa: F403

os.chdir(os.path.dirname(__file__))
