"""An X display, and a program on it that drags a file or offers the clipboard as a file manager would."""

import os
import subprocess
import time
from contextlib import contextmanager

from Xlib import X, Xatom, display
from Xlib.protocol import event

from tests.browser.pages import WAIT_MS


@contextmanager
def x_display():
    """Yields the name of a display that nobody sees."""
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0", "1600x1100x24"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        try:
            os.close(writing)
            with os.fdopen(reading) as announced:
                yield f":{int(announced.readline())}"
        finally:
            server.terminate()


class OtherProgram:
    """Speaks XDND, the protocol for dragging between programs, and owns the clipboard."""

    def __init__(self, name):
        self._display = display.Display(name)
        self._root = self._display.screen().root
        self._window = self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self._atom = self._display.intern_atom
        self._offered = {}

    def close(self):
        self._display.close()

    def copy(self, text):
        self._offer("CLIPBOARD", "UTF8_STRING", text.encode())

    def hover(self, path, x, y):
        """Drags a file to a place on the screen, over the topmost window."""
        self._offer("XdndSelection", "text/uri-list", f"{path.as_uri()}\r\n".encode())
        self._root.warp_pointer(x, y)
        self._target = self._root.query_pointer().child
        self._place = x << 16 | y
        self._send("XdndEnter", 5 << 24, self._atom("text/uri-list"), 0, 0)
        self.serve(lambda message: message == "XdndStatus accepted", self._move)

    def drop(self):
        self._send("XdndDrop", 0, X.CurrentTime, 0, 0)
        self.serve(lambda message: message == "XdndFinished")

    def serve(self, is_done, meanwhile=lambda: None):
        """Hands out what is on offer until `is_done` likes the name of something that has happened."""
        deadline = time.monotonic() + WAIT_MS / 1000
        while time.monotonic() < deadline:
            if not self._display.pending_events():
                meanwhile()
                time.sleep(0.02)
            elif is_done(self._handle(self._display.next_event())):
                return
        raise TimeoutError("The browser did not answer.")

    def _move(self):
        self._send("XdndPosition", 0, self._place, X.CurrentTime, self._atom("XdndActionCopy"))

    def _offer(self, selection, kind, data):
        self._offered[self._atom(selection)] = self._atom(kind), data
        self._window.set_selection_owner(self._atom(selection), X.CurrentTime)
        self._display.sync()

    def _send(self, kind, *data):
        message = event.ClientMessage(
            window=self._target, client_type=self._atom(kind), data=(32, [self._window.id, *data])
        )
        self._target.send_event(message)
        self._display.flush()

    def _handle(self, happened):
        if happened.type == X.ClientMessage:
            name = self._display.get_atom_name(happened.client_type)
            return f"{name} accepted" if name == "XdndStatus" and happened.data[1][1] & 1 else name
        if happened.type != X.SelectionRequest:
            return None
        kind, data = self._offered[happened.selection]
        where = happened.property
        if happened.target == self._atom("TARGETS"):
            happened.requestor.change_property(where, Xatom.ATOM, 32, [kind])
        elif happened.target == kind:
            happened.requestor.change_property(where, kind, 8, data)
        else:
            where = X.NONE
        fields = {name: getattr(happened, name) for name in ("time", "requestor", "selection", "target")}
        happened.requestor.send_event(event.SelectionNotify(property=where, **fields))
        self._display.flush()
        return "handed over" if happened.target == kind else None
