"""Synthesises the themes' sounds, into assets/village/themes."""

import numpy as np
import soundfile
from effects import FOLDER, RATE, chime, repeated, struck


def knock(hertz):
    return struck(0.12, [(hertz, 1, 0.02), (hertz * 2.4, 0.4, 0.01)], noise=0.6)


def drop(hertz):
    return struck(0.2, [(hertz, 1, 0.04), (hertz * 2, 0.15, 0.02)], noise=0)


def tune(note, pitches, apart):
    notes = [note(hertz) for hertz in pitches]
    step = int(apart * RATE)
    sound = np.zeros(step * len(notes) + len(notes[0]))
    for place, each in enumerate(notes):
        sound[place * step :][: len(each)] += each
    return sound


def small_bell(hertz):
    return chime(hertz, 0.14)


SOUNDS = {
    "quest/move": knock(820),
    "quest/choose": tune(small_bell, [784, 1175], 0.07),
    "quest/roll": repeated(knock(1250), [(0, 1), (0.11, 0.6), (0.2, 0.8), (0.32, 0.5), (0.4, 0.3)]),
    "quest/passed": tune(small_bell, [523, 659, 784, 1047], 0.08),
    "quest/failed": tune(small_bell, [392, 311], 0.16),
    "novel/advance": drop(660),
    "novel/move": drop(990),
    "novel/choose": tune(drop, [880, 1320], 0.06),
}

if __name__ == "__main__":
    for name, sound in SOUNDS.items():
        path = FOLDER.parent / "themes" / f"{name}.ogg"
        soundfile.write(path, 0.8 * sound / np.abs(sound).max(), RATE, compression_level=0.6)
