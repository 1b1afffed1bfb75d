"""QR codes."""

from io import BytesIO

import segno
from fastapi import Response


def qr_code(link: str) -> Response:
    drawing = BytesIO()
    segno.make(link, error="m", micro=False).save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")
