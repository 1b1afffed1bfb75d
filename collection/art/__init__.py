"""Drawing: the families' emblems, a printed card's face, and the pen that makes PDFs."""
