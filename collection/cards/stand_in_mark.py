"""The mark of a printed card: a ring of black dashes on white, round its number.

It hugs the number, so a photo that shows the number shows the mark. It needs no colour and has no
top. Lengths are in heights of the number's digits, so it holds at any size of card.
"""

DASHES = 16  # each as long as the gap after it
RADIUS = 1.65  # to the middle of a dash; any nearer, and the digits are read less well
THICKNESS = 0.34
# The white disc under number and ring.
DISC_RADIUS = 1.95
