"""The few things that are served over plain HTTP. None is secret."""

import io
import json
import secrets
from html import escape
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from skillkeeper import __version__

STATIC = Path(__file__).parents[1] / "static"
FOLDERS = {"/practice/": STATIC / "practice", "/modules/skillkeeper/": STATIC / "module"}
# Not `mimetypes`, which on Windows reads the registry, where scripts are often listed as plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
RUN = secrets.token_hex(8)  # Practice campaigns end with this process, and the practice table starts afresh with them.
HOME = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Skillkeeper</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 38rem; margin: 4rem auto; padding: 0 1rem">
<main><h1>Skillkeeper {version} is running</h1>
<p>Enable the Skillkeeper module in your Foundry world, and type in the pairing code from Skillkeeper's window.</p>
<ul><li><a href="practice/">Try it at the practice table</a>, with no Foundry.
<li><a href="module.zip">Download the module</a>, to upload to a hosted Foundry.
<li>Manifest, for a Foundry on this computer: <code>{base}/module.json</code></ul></main>
"""


def respond(request: Request, *, secure: bool) -> Response:
    path = urlsplit(request.path).path
    base = f"{'https' if secure else 'http'}://{(request.headers.get_all('Host') or ['127.0.0.1'])[0]}"
    try:
        if path == "/":
            return _file(".html", HOME.format(version=__version__, base=escape(base)).encode())
        if path == "/module.json":
            manifest = json.loads((STATIC / "module" / "module.json").read_bytes())
            urls = {"manifest": f"{base}/module.json", "download": f"{base}/module.zip"}
            return _file(".json", json.dumps(manifest | urls, indent=2).encode())
        if path == "/module.zip":
            return _file(".zip", _module_zip())
        if path == "/practice":
            return _response(HTTPStatus.FOUND, b"", Location="practice/")
        if path == "/practice/run.json":
            return _file(".json", json.dumps({"run": RUN}).encode())
        for prefix, folder in FOLDERS.items():
            if path.startswith(prefix):
                # Looked up among the files that are there, so that no path can lead outside.
                files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
                file = files[path.removeprefix(prefix) or "index.html"]
                return _file(file.suffix, file.read_bytes())
    except (KeyError, FileNotFoundError):
        pass
    return plain(HTTPStatus.NOT_FOUND, "Not found.")


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, f"{text}\n".encode(), **{"Content-Type": "text/plain"})


def _module_zip() -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile  # Seldom needed, and slow to import.

    folder, buffer = STATIC / "module", io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, file.relative_to(folder))
    return buffer.getvalue()


def _file(ending: str, body: bytes) -> Response:
    return _response(HTTPStatus.OK, body, **{"Content-Type": TYPES.get(ending, "text/plain")})


def _response(status: HTTPStatus, body: bytes, **headers: str) -> Response:
    fixed = {"Content-Length": str(len(body)), "Connection": "close", "Cache-Control": "no-cache"}
    return Response(status.value, status.phrase, Headers(fixed | headers), body)
