"""The five modes. Each module holds a mode, with the actions and events that only it has."""

from hexpipes.tranquility.mode import Mode
from hexpipes.tranquility.modes.arch import Arch
from hexpipes.tranquility.modes.base import Base
from hexpipes.tranquility.modes.competitive import Competitive
from hexpipes.tranquility.modes.day_and_night import DayAndNight
from hexpipes.tranquility.modes.pyramid import Pyramid

#: By the name that saved games and the command use.
MODES: dict[str, type[Mode]] = {
    mode.name: mode for mode in (Base, Arch, Pyramid, DayAndNight, Competitive)
}
