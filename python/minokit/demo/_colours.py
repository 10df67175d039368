"""The window's colours."""

Colour = tuple[int, int, int]

BACKGROUND = (16, 18, 26)
PANEL = (24, 27, 39)
WELL = (9, 10, 16)
GRID = (27, 30, 43)
FRAME = (78, 85, 112)
SELECTED = (45, 54, 84)
TEXT = (232, 235, 244)
FAINT = (150, 157, 180)
CALL_OUT = (255, 214, 102)
# GOOD and BAD differ in hue for every common kind of colour vision, and always come with a word.
GOOD = (104, 208, 255)
BAD = (255, 128, 92)
WHITE = (255, 255, 255)
