"""What the tests of a failing browser share: pages, the processes of one assistant, and a server that stalls."""

import asyncio
import socket
from contextlib import asynccontextmanager, contextmanager

import psutil

from assistant import Assistant
from tests.support.web import EMAIL, eventually

FORM = "<title>Form</title><form method=post action=/send>{fields}<button>Send</button></form>"
SEND = f"Type {EMAIL} into Email and click Send"


class Processes:
    """Those that this process has started since this was made, and all of their own."""

    def __init__(self):
        self._others = set(psutil.Process().children())
        self.seen = set()

    @property
    def driver(self):
        [driver] = (c for c in set(psutil.Process().children()) - self._others if says(c, "run-driver"))
        self.seen |= {driver, *driver.children(recursive=True)}
        return driver

    @property
    def chrome(self):
        [chrome] = (child for child in self.driver.children() if says(child, "--remote-debugging-pipe"))
        return chrome

    @property
    def renderers(self):
        return [process for process in self.driver.children(recursive=True) if says(process, "--type=renderer")]

    def any_left(self):
        drivers = (c for c in set(psutil.Process().children()) - self._others if says(c, "run-driver"))
        return any(says(process, "") for process in (*self.seen, *drivers))


def says(process, word):
    """False for a process that has ended."""
    try:
        return process.is_running() and bool(line := " ".join(process.cmdline())) and word in line
    except psutil.Error:
        return False


@asynccontextmanager
async def own_assistant(approve=None, headless=True, ask=None):
    """An assistant and its processes, of which none may outlive it."""
    processes = Processes()
    async with Assistant.open(headless=headless, model="none", approve=approve, ask=ask) as me:
        yield me, processes
        if me.address:
            assert processes.driver
    await eventually(lambda: not processes.any_left())


@contextmanager
def stalling(first=b""):
    """An address whose server says `first` and then nothing, and a function that waits for the next request to it."""
    held = []
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)

        async def asked():
            loop = asyncio.get_running_loop()
            while True:
                held.append(connection := (await loop.sock_accept(server))[0])
                if await loop.sock_recv(connection, 65536):
                    return await loop.sock_sendall(connection, first)

        yield f"http://127.0.0.1:{server.getsockname()[1]}/", asked
        for connection in held:
            connection.close()


async def still_works(me, site):
    result = await me.run("Click Count", url=site.page("<button onclick='innerText = `Counted`'>Count</button>"))
    assert (result.status, "Counted" in result.answer) == ("done", True), result.answer
