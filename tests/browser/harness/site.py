"""Serves the practice table apart from the sidecar, as Foundry would be, so that it stays up when the sidecar stops."""

import json
import mimetypes
import threading
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from skillkeeper.server.files import STATIC

ROOT = Path(__file__).parents[3]


def files_under(folder, prefix):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".tmp")
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class Site(ThreadingHTTPServer):
    def __init__(self, module_folder):
        super().__init__(("127.0.0.1", 0), SiteHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files_under(STATIC / "practice", "/practice/") | files_under(
            module_folder, "/modules/skillkeeper/"
        )
        self.start_run("first")

    def start_run(self, name):
        self.files["/practice/run.json"] = json.dumps({"run": name}).encode()


class SiteHandler(BaseHTTPRequestHandler):
    # Connections are kept, since a new one for each file is a good part of what a page load costs.
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = urlsplit(self.path).path
        path += "index.html" if path.endswith("/") else ""
        if path not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(self.server.files[path])))
        self.end_headers()
        self.wfile.write(self.server.files[path])

    def log_message(self, *_):
        pass


@contextmanager
def serve_site(module_folder=STATIC / "module"):
    with Site(module_folder) as site:
        threading.Thread(target=site.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
