"""Style sheets, scripts and the font: the same for the family and for a seat."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

from collection.web.faces import colour_styles

router = APIRouter()

_FOLDER = Path(__file__).parent.parent / "static"
# Not from `mimetypes`: on Windows it follows the registry, where .js is often plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


@cache
def _assets() -> dict[str, bytes]:
    """The style sheets go out as one, in the order of their names."""
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    sheets = [files.pop(name) for name in list(files) if name.endswith(".css")]
    return files | {"style.css": b"\n".join([*sheets, colour_styles().encode()])}


@router.get("/static/{name:path}")
@router.get("/seat/{secret}/static/{name:path}")
async def asset(request: Request, name: str) -> Response:
    data = _assets().get(name)
    if data is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "no-cache", "ETag": f'"{sha256(data).hexdigest()[:16]}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(data, headers=headers, media_type=_TYPES[Path(name).suffix])
