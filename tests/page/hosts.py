"""What serves the page on loopback: the program, or a plain file host with the site below a path."""

import functools
import http.server
import json
import os
import subprocess
import threading
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
BINARY = os.environ.get("THEORYCRAFT_BINARY", str(ROOT / "target/release/theorycraft"))
SITE = Path(os.environ.get("THEORYCRAFT_SITE", ROOT / "target/site-files"))
SHARED = Path(os.environ.get("THEORYCRAFT_SHARED", ROOT.parent / "shared"))
SITE_PATH = "/some/path"


def command(*words):
    return json.loads(subprocess.check_output([BINARY, *map(str, words), "--format", "json"]))


class Program:
    is_site = False
    port = 0

    def start(self):
        words = [BINARY, "serve", "--port", str(self.port), "--no-open"]
        self.server = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        self.address = self.server.stdout.readline().split()[-1]
        self.port = int(self.address.rpartition(":")[2])
        return self

    def stop(self):
        self.server.kill()
        self.server.communicate()


class Files(http.server.SimpleHTTPRequestHandler):
    """It does not know WebAssembly's type, as some hosts do not."""

    extensions_map = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SITE_PATH) if path.startswith(SITE_PATH) else "/nowhere")

    def log_request(self, *_):
        self.server.requests.append((self.command, self.path))

    def log_message(self, *_):
        pass


class FileHost:
    is_site = True
    port = 0

    def __init__(self):
        self.requests = []

    def start(self):
        http.server.ThreadingHTTPServer.request_queue_size = 64
        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", self.port), functools.partial(Files, directory=SITE)
        )
        self.server.requests = self.requests
        self.port = self.server.server_port
        self.address = f"http://127.0.0.1:{self.port}{SITE_PATH}"
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
