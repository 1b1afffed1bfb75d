"""Reading a collection from a file as people really save or type it.

`formats` tells the kind of file by its content and turns it into rows. Rows under a header are
read by `table`, and the others by `headerless`. Whatever could be read in two ways is refused.
"""
