"""A page as a picture, for the messaging apps that do not show a PDF."""

from contextlib import closing
from io import BytesIO
from threading import Lock

from pypdfium2 import PdfDocument

_DOTS_PER_INCH = 180
# PDFium may be used by only one thread at a time.
_PDFIUM = Lock()


def first_page_as_png(pdf: bytes) -> bytes:
    png = BytesIO()
    with (
        _PDFIUM,
        closing(PdfDocument(pdf)) as document,
        closing(document[0].render(scale=_DOTS_PER_INCH / 72)) as bitmap,
    ):
        bitmap.to_pil().save(png, "PNG", dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))
    return png.getvalue()
