"""The devices that the preview can be framed as."""

from typing import NamedTuple

from ...core.preview.camera import Box

_MARGIN = 6  # pixels around a device


class DeviceFrame(NamedTuple):
    label: str
    size: tuple[int, int]  # the screen's shape, and the size that exports start at
    bezel: float = 0.0  # shares of the screen's shorter side; without a bezel, the screen fills its room
    corner: float = 0.0

    def screen_in(self, width: int, height: int) -> Box:
        if not self.bezel:
            return Box(0, 0, width, height)
        rim = 2 * self.bezel * min(self.size)
        scale = min((width - 2 * _MARGIN) / (self.size[0] + rim), (height - 2 * _MARGIN) / (self.size[1] + rim))
        across, down = (max(round(side * scale), 1) for side in self.size)
        return Box((width - across) // 2, (height - down) // 2, across, down)


FRAMES = {
    "phone": DeviceFrame("Phone", (540, 1170), 0.028, 0.1),
    "phone-wide": DeviceFrame("Phone, landscape", (1170, 540), 0.028, 0.1),
    "tablet": DeviceFrame("Tablet", (768, 1024), 0.04, 0.025),
    "tablet-wide": DeviceFrame("Tablet, landscape", (1024, 768), 0.04, 0.025),
    "none": DeviceFrame("No frame", (540, 960)),
}
