"""Reading a collection from a file as people really save or type it.

`source` tells the kind of file by its content and turns it into rows. `formats` reads one album
from them, `group` several, and `friend` a swap's other side. Whatever could be read in two ways is
refused.
"""
