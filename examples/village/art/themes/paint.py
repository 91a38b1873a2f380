"""A small kit for drawing parts: smooth masks, and ways to colour them."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter, ImageFont

ROOT = Path(__file__).resolve().parents[4]
THEMES = ROOT / "assets" / "village" / "themes"
FONT = ROOT / "crates" / "bevy_greenroom" / "fonts" / "Nunito-ExtraBold.ttf"

# Everything is drawn this many times too large, and shrunk.
FINE = 4


class Mask:
    """A shape. Its methods take the finished picture's pixels, and can be chained."""

    def __init__(self, size):
        self.size = size
        self.image = Image.new("L", (size[0] * FINE, size[1] * FINE))

    @property
    def _pen(self):
        return ImageDraw.Draw(self.image)

    def box(self, inset, radius, level=255):
        x, y = inset if isinstance(inset, tuple) else (inset, inset)
        corners = [x * FINE, y * FINE, (self.size[0] - x) * FINE - 1, (self.size[1] - y) * FINE - 1]
        self._pen.rounded_rectangle(corners, radius * FINE, fill=level)
        return self

    def frame(self, inset, radius, width):
        x, y = inset if isinstance(inset, tuple) else (inset, inset)
        ring = Mask(self.size).box((x, y), radius)
        return self.add(ring.box((x + width, y + width), max(radius - width, 0), 0))

    def dot(self, x, y, radius, level=255):
        corners = [edge * FINE for edge in (x - radius, y - radius, x + radius, y + radius)]
        self._pen.ellipse(corners, fill=level)
        return self

    def polygon(self, points, level=255):
        self._pen.polygon([(x * FINE, y * FINE) for x, y in points], fill=level)
        return self

    def diamond(self, x, y, wide, tall, level=255):
        return self.polygon([(x - wide, y), (x, y - tall), (x + wide, y), (x, y + tall)], level)

    def stroke(self, points, widths):
        """A Bézier curve through its control points, whose radius goes through `widths`."""
        for t in np.linspace(0, 1, 160):
            left = np.array(points, float)
            while len(left) > 1:
                left = left[:-1] * (1 - t) + left[1:] * t
            self.dot(*left[0], np.interp(t, np.linspace(0, 1, len(widths)), widths))
        return self

    def curl(self, x, y, radius, start, turns, width):
        """A spiral from the angle `start` in to a bead at (x, y)."""
        for t in np.linspace(0, 1, 240):
            angle, reach = np.radians(start + 360 * turns * t), radius * (1 - t) ** 0.9
            self.dot(x + reach * np.cos(angle), y + reach * np.sin(angle), width * (1 - 0.4 * t))
        return self.dot(x, y, width * 1.35)

    def letter(self, letter, height):
        middle = [side * FINE / 2 for side in self.size]
        self._pen.text(middle, letter, 255, ImageFont.truetype(FONT, height * FINE), "mm")
        return self

    def add(self, other):
        self.image = ImageChops.lighter(self.image, other.image)
        return self

    def mirror(self, *ways):
        """Adds its reflections: `x`, `y`, and `d` for the diagonal of a square."""
        flips = {"x": Image.FLIP_LEFT_RIGHT, "y": Image.FLIP_TOP_BOTTOM, "d": Image.TRANSPOSE}
        for way in ways:
            self.image = ImageChops.lighter(self.image, self.image.transpose(flips[way]))
        return self

    def levels(self, blur=0):
        return np.asarray(self.image.filter(ImageFilter.GaussianBlur(blur * FINE))) / 255


def _blend(colours, amounts):
    """The colour at each of `amounts`, from 0 to 1 along `colours`."""
    stops = np.array([ImageColor.getcolor(colour, "RGBA") for colour in colours], float)
    places = np.linspace(0, 1, len(stops))
    return np.dstack([np.interp(amounts, places, channel) for channel in stops.T])


class Picture:
    def __init__(self, width, height):
        self.size = (width, height)
        self.image = Image.new("RGBA", (width * FINE, height * FINE))

    def mask(self):
        return Mask(self.size)

    def _lay(self, colours, cover):
        colours[..., 3] *= cover
        self.image.alpha_composite(Image.fromarray(colours.round().astype(np.uint8)))
        return self

    def fill(self, mask, *colours, across=False, blur=0):
        """One colour, or several from top to bottom or `across`."""
        down, along = np.mgrid[0 : 1 : self.image.height * 1j, 0 : 1 : self.image.width * 1j]
        return self._lay(_blend(colours, along if across else down), mask.levels(blur))

    def emboss(self, mask, colours, depth=1.3):
        """Raised and lit from above, in `colours` from shadow to gleam."""
        self._lay(_blend(["#000000C0"], mask.levels()), np.minimum(mask.levels(1.2) * 2, 1))
        down, along = np.gradient(mask.levels(depth) * depth * FINE)
        return self._lay(_blend(colours, 0.56 + 1.25 * down + 0.35 * along), mask.levels())

    def save(self, name):
        path = THEMES / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.image.resize(self.size, Image.LANCZOS).save(path, optimize=True)
