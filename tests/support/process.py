"""The real sidecar, as a process of its own."""

import re
import signal
import subprocess
import sys
import tempfile
import threading


class SidecarProcess:
    def __init__(self, data_dir, *, python=sys.executable, arguments=(), preexec_fn=None):
        self.data_dir = data_dir
        self.port = 0
        self.process = None
        self.output = []
        self._command = [str(python), "-m", "skillkeeper"]
        self._arguments = arguments
        self._preexec_fn = preexec_fn
        self._first_code = None

    @property
    def address(self):
        return f"ws://127.0.0.1:{self.port}"

    def start(self):
        self.process = self._run("serve", "--port", str(self.port), "--data-dir", str(self.data_dir), *self._arguments)
        for line in self.process.stdout:
            self.output.append(line)
            if found := re.search(r"wss?://127\.0\.0\.1:(\d+)", line):
                self.port = int(found[1])
            if found := re.search(r"Home page: (\S+)", line):
                self.home_link = found[1]
            if found := re.search(r"Pairing code: (\S+)", line):
                self._first_code = found[1]
                self._reader = threading.Thread(target=self.output.extend, args=(self.process.stdout,), daemon=True)
                self._reader.start()
                return self
        raise AssertionError(f"The sidecar did not start:\n{''.join(self.output)}")

    def stop(self):
        return self._end(signal.SIGINT)

    def kill(self):
        return self._end(signal.SIGKILL)

    def code(self):
        code, self._first_code = self._first_code, None
        if code:
            return code
        process = self._run("code", "--data-dir", str(self.data_dir))
        with process.stdout:
            printed = process.stdout.read()
        assert process.wait(60) == 0, printed
        return re.search(r"Pairing code: (\S+)", printed)[1]

    def _run(self, *words):
        return subprocess.Popen(
            [*self._command, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=tempfile.gettempdir(),
            preexec_fn=self._preexec_fn,
        )

    def _end(self, how):
        process, self.process = self.process, None
        if process is None:
            return None
        process.send_signal(how)
        process.wait(60)
        self._reader.join()
        process.stdout.close()
        return process.returncode

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
