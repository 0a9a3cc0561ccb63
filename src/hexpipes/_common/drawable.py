"""The notebook hook of everything that has a picture."""

from abc import ABC, abstractmethod


class Drawable(ABC):
    """A value that draws itself in a notebook."""

    __slots__ = ()

    @abstractmethod
    def to_svg(self) -> str:
        """The picture, as an SVG document."""

    def _repr_svg_(self) -> str:
        return self.to_svg()
