"""Draws the parts of the village's themes, at 48 pixels to the text's size."""

import numpy as np
from paint import Picture

GOLD = ["#4A2C0C", "#9A6A20", "#D9AC4E", "#F6DE96", "#FFFBE4"]
RUBY = ["#3A0610", "#8A1428", "#C8304A", "#FF9AA4"]
NAVY = ["#1A2448", "#0F1530"]
ROSE, CREAM = "#D9668A", "#FFF9F2"


def around(count, radius, middle, start=0):
    angles = np.radians(start + np.arange(count) * 360 / count)
    return [(middle[0] + radius * np.sin(a), middle[1] - radius * np.cos(a)) for a in angles]


def quest_frame():
    """Two gold rails, and in each corner a ruby among scrolls."""
    picture = Picture(232, 232)
    picture.fill(picture.mask().box(12, 10), "#000000A0", blur=4)
    picture.fill(picture.mask().box(14, 6), NAVY[0])
    picture.fill(picture.mask().frame(14, 6, 20), "#080B1C", blur=7)
    picture.emboss(picture.mask().frame(12, 8, 7).frame(25, 2, 2.2), GOLD)
    scrolls = picture.mask()
    scrolls.stroke([(30, 20), (44, 0), (62, 2), (70, 14)], [3.6, 3, 2.4])
    scrolls.curl(62, 15, 8, -8, 1.2, 2.4)
    scrolls.stroke([(68, 10), (80, 2), (90, 9), (104, 13)], [1.2, 3.8, 2.6, 0.6])
    scrolls.stroke([(28, 26), (40, 48), (58, 46), (64, 36)], [3.2, 2.6, 2])
    scrolls.curl(57, 35, 7, 8, -1.15, 2)
    scrolls.stroke([(62, 40), (74, 42), (84, 30), (102, 27)], [1, 3.2, 2, 0.5])
    scrolls.stroke([(30, 30), (40, 40), (52, 52)], [2, 4.6, 0.5])
    picture.emboss(scrolls.mirror("d", "x", "y"), GOLD, depth=1)
    picture.emboss(picture.mask().diamond(21, 21, 19, 19).mirror("x", "y"), GOLD, depth=1.6)
    picture.emboss(picture.mask().diamond(21, 21, 10, 10).mirror("x", "y"), RUBY, depth=3)
    picture.save("quest/frame")


def quest_small_frames():
    for name, backing in [("card", NAVY[0]), ("portrait", "#00000000")]:
        picture = Picture(72, 72)
        picture.fill(picture.mask().box(3, 4), backing)
        rail = picture.mask().frame(1, 4, 6) if name == "portrait" else picture.mask().frame(3, 4, 3)
        picture.emboss(rail, GOLD)
        corner = picture.mask().polygon([(1, 1), (22, 1), (17, 7), (10, 10), (7, 17), (1, 22)])
        picture.emboss(corner.mirror("x", "y"), GOLD)
        picture.save(f"quest/{name}")
    picture = Picture(32, 32)
    picture.fill(picture.mask().box(0, 0), NAVY[0])
    tip = [(32, 0), (32, 32), (0, 32), (0, 29), (29, 29), (29, 0)]
    picture.fill(picture.mask().polygon(tip), GOLD[2]).save("quest/tail")


def quest_banner():
    def outline(inset):
        left = [(34 + inset * 0.4, 6 + inset), (10 + inset * 1.3, 38), (34 + inset * 0.4, 70 - inset)]
        return left + [(140 - x, y) for x, y in reversed(left)]

    picture = Picture(140, 76)
    picture.fill(picture.mask().polygon(outline(1)), "#6A1626", "#360A16")
    picture.emboss(picture.mask().polygon(outline(0)).polygon(outline(4.5), 0), GOLD)
    picture.emboss(picture.mask().diamond(12, 38, 10, 10).mirror("x"), GOLD).save("quest/banner")


def quest_controls():
    picture = Picture(160, 60)
    picture.fill(picture.mask().box(2, 3), "#D9AC4E30", "#D9AC4E08", across=True)
    picture.fill(picture.mask().frame(2, 3, 2.2), GOLD[3], "#D9AC4E70", across=True)
    picture.save("quest/highlight")

    for name, face in [("button", NAVY), ("button-on", [GOLD[3], GOLD[2]])]:
        picture = Picture(72, 72)
        picture.fill(picture.mask().dot(36, 36, 32), *face)
        picture.emboss(picture.mask().dot(36, 36, 34).dot(36, 36, 29, 0), GOLD)
        picture.save(f"quest/{name}")

    picture = Picture(40, 40)
    picture.emboss(picture.mask().box(1.5, 7), GOLD[1:], depth=1.6).save("quest/key")

    picture = Picture(48, 48)
    gem = picture.mask().polygon([(5, 10), (24, 17), (43, 10), (24, 42)])
    picture.emboss(gem, ["#707070", "#E8E8E8", "#FFFFFF"], depth=2).save("quest/continue")

    picture, middle = Picture(192, 192), (96, 96)
    picture.fill(picture.mask().dot(*middle, 92), "#0A0E22")
    star = picture.mask()
    for reach, start in [(74, 0), (48, 45)]:
        tips, waists = around(4, reach, middle, start), around(4, 16, middle, start + 45)
        star.polygon([point for pair in zip(tips, waists) for point in pair])
    picture.emboss(star, ["#10162E", "#26325E", "#46558C"], depth=3)
    rings = picture.mask().dot(*middle, 94).dot(*middle, 88, 0)
    for point in around(36, 81, middle):
        rings.dot(*point, 1.6)
    picture.emboss(rings, GOLD).save("quest/wheel")


def blossom(picture, x, y, radius, colour, start=0):
    petals = picture.mask()
    for point in around(5, radius * 0.58, (x, y), start):
        petals.dot(*point, radius * 0.44)
    picture.fill(petals, colour).fill(picture.mask().dot(x, y, radius * 0.24), "#FFE9A8")


def novel_page():
    picture = Picture(216, 216)
    picture.fill(picture.mask().box(9, 34), "#40203060", blur=4)
    picture.fill(picture.mask().box(8, 34), CREAM)
    picture.fill(picture.mask().frame(17, 26, 2.4), "#EDB4C4")
    for x, y, radius, colour in [(186, 28, 21, "#F29DB5"), (154, 17, 12, "#F8C4D2"), (199, 60, 10, ROSE)]:
        blossom(picture, x, y, radius, colour, x)
        blossom(picture, 216 - x, 216 - y, radius, colour, y)
    picture.save("novel/page")


def novel_controls():
    for name, face, edge, width in [("option", CREAM, "#EDB4C4", 2), ("highlight", "#FFE6EC", ROSE, 4.5)]:
        picture = Picture(160, 80)
        picture.fill(picture.mask().box((5, 7), 32), "#40203050", blur=2)
        picture.fill(picture.mask().box((4, 6), 33), face)
        picture.fill(picture.mask().frame((4, 6), 33, width), edge)
        picture.save(f"novel/{name}")

    # White, to take each speaker's colour.
    picture = Picture(120, 76)
    picture.fill(picture.mask().box(3, 34), "#FFFFFF", "#D0D0D0")
    picture.save("novel/plate")

    picture = Picture(48, 48)
    petals = picture.mask()
    for point in around(5, 13, (24, 25)):
        petals.dot(*point, 9.5)
    picture.fill(petals.dot(24, 25, 5, 0), "#FFFFFF").save("novel/continue")


def cinema():
    picture = Picture(120, 60)
    picture.fill(picture.mask().box((0, 2), 5), "#08080CDC").save("cinema/option")
    picture.fill(picture.mask().box((0, 2), 5), "#08080C")
    picture.fill(picture.mask().frame((0, 2), 5, 3), "#FFDF80").save("cinema/highlight")

    # Its dark edge stays dark when it is tinted.
    picture = Picture(48, 48)
    for colour, radius in [("#000000", 7.5), ("#FFFFFF", 3.5)]:
        chevron = picture.mask().stroke([(10, 17), (24, 31)], [radius] * 2).mirror("x")
        picture.fill(chevron, colour)
    picture.save("cinema/continue")

    picture = Picture(192, 192)
    picture.fill(picture.mask().dot(96, 96, 93), "#000000C0", blur=1.5)
    picture.fill(picture.mask().dot(96, 96, 93).dot(96, 96, 90, 0), "#FFFFFFD0").save("cinema/wheel")


def shared_icons():
    picture = Picture(64, 64)
    copper = ["#5A2A12", "#B8672E", "#E59A5A", "#FFE0B8"]
    picture.emboss(picture.mask().dot(32, 32, 28), copper, depth=2.5)
    bell = picture.mask().dot(32, 27, 8.5).dot(32, 17, 2.5).dot(32, 45, 3.2)
    bell.polygon([(23.5, 27), (40.5, 27), (42, 37), (46, 42), (18, 42), (22, 37)])
    picture.emboss(bell, copper[1:]).save("icons/penny")

    for letter, colour in zip("ABXY", ["#7FD66B", "#FF8272", "#74B8FF", "#FFD95C"]):
        picture = Picture(64, 64)
        picture.fill(picture.mask().dot(32, 32, 31), colour)
        picture.fill(picture.mask().dot(32, 32, 27), "#23222B")
        picture.fill(picture.mask().letter(letter, 40), colour).save(f"icons/pad-{letter.lower()}")


if __name__ == "__main__":
    for draw in (
        quest_frame,
        quest_small_frames,
        quest_banner,
        quest_controls,
        novel_page,
        novel_controls,
        cinema,
        shared_icons,
    ):
        draw()
