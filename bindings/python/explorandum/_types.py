"""Names for the types in the package's signatures."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Optional, SupportsIndex, Union

from numpy.typing import NDArray

from explorandum._native import Map

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]
Move = Union[SupportsIndex, str]
Path = Union[str, PathLike[str]]
Maps = Union[Path, Map, Sequence[Union[Path, Map]]]
Players = Union[int, Sequence[Optional[str]]]
Ranges = Union[float, Sequence[float]]
Hours = Union[int, Sequence[int]]
Seeds = Union[int, Sequence[Optional[int]], None]
