"""The five modes. Each module holds a mode and the actions that only it has."""

from hexpipes.tranquility.modes.competitive import Competitive
from hexpipes.tranquility.modes.cooperative import Arch, Base
from hexpipes.tranquility.modes.day_and_night import DayAndNight
from hexpipes.tranquility.modes.mode import Mode
from hexpipes.tranquility.modes.pyramid import Pyramid

#: By the name that saved games and the command use.
MODES: dict[str, type[Mode]] = {
    mode.name: mode for mode in (Base, Arch, Pyramid, DayAndNight, Competitive)
}
