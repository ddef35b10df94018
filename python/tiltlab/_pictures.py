"""Pictures and clips."""

import base64
import pathlib
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from . import _checks, _native
from ._scene import Path

Framing = tuple[list[int], bool | None, bool | None, bool | None, list[float] | None]


def framing(
    size: tuple[int, int],
    wireframe: bool | None,
    arrows: bool | None,
    trail: bool | None,
    target: ArrayLike | None = None,
) -> Framing:
    _checks.array("size", size, (2,))
    sides = [_checks.whole("size", side, 1, 16_384) for side in size]
    flags = [None if flag is None else bool(flag) for flag in (wireframe, arrows, trail)]
    return sides, flags[0], flags[1], flags[2], _checks.optional_vector("target", target)


@dataclass(frozen=True)
class Clip:
    """A GIF, which a notebook plays."""

    gif: bytes = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes it to a file."""
        if pathlib.Path(path).suffix.lower() != ".gif":
            raise _checks.refuse("path", "a name that ends in .gif", path)
        _native.write_file(path, self.gif)

    def _repr_html_(self) -> str:
        return f'<img alt="A tiltlab run" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'
