"""The radar as an array of pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CELL = 16
GROUND = (11, 16, 32)
LINE = (45, 60, 99)
BEACON = (154, 165, 180)
EXIT = (110, 168, 255)
AIRPORT = (242, 160, 92)


def draw(field: dict[str, Any], planes: NDArray[np.int16]) -> NDArray[np.uint8]:
    """A plane is green, brighter the higher it is, with a line along its heading."""
    image = np.full((field["height"] * CELL, field["width"] * CELL, 3), GROUND, np.uint8)

    def dot(x: float, y: float, radius: int, colour: tuple[int, int, int]) -> None:
        left, top = int((x + 0.5) * CELL), int((y + 0.5) * CELL)
        image[max(top - radius, 0) : max(top + radius, 0), max(left - radius, 0) : max(left + radius, 0)] = colour

    def pointer(x: float, y: float, degrees: float, colour: tuple[int, int, int]) -> None:
        dot(x, y, 4, colour)
        for reach in np.linspace(0, 0.8, 12):
            dot(x + reach * np.sin(np.radians(degrees)), y - reach * np.cos(np.radians(degrees)), 1, colour)

    image[CELL // 2 :: CELL, CELL // 2 :: CELL] = LINE
    for start, end in field["lines"]:
        for x, y in np.linspace(start, end, 60):
            dot(x, y, 1, LINE)
    for x, y in field["beacons"]:
        dot(x, y, 2, BEACON)
    for gate in field["exits"]:
        dot(gate["x"], gate["y"], 6, EXIT)
    for gate in field["airports"]:
        pointer(gate["x"], gate["y"], gate["heading"], AIRPORT)
    for _, x, y, altitude, heading in planes[planes[:, 0] == 2, :5].tolist():
        pointer(x, y, 45 * heading, (20 + 16 * altitude, 120 + 15 * altitude, 40 + 14 * altitude))
    return image
