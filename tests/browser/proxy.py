"""A loopback proxy that makes a server seem far away."""

import asyncio
import contextlib
import threading


async def _relay(reader, writer, delay):
    loop = asyncio.get_running_loop()
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(1 << 20):
            loop.call_later(delay, lambda data=data: writer.is_closing() or writer.write(data))
        await asyncio.sleep(delay)


@contextlib.contextmanager
def delayed(port, seconds):
    """Yield a port that leads to `port`, with `seconds` added to each round trip."""
    started, state = threading.Event(), {}

    async def connect(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(asyncio.CancelledError):
            answers, requests = await asyncio.open_connection("127.0.0.1", port)
            ways = [(reader, requests), (answers, writer)]
            await asyncio.gather(*(_relay(*way, seconds / 2) for way in ways))

    async def run():
        server, stop = await asyncio.start_server(connect, "127.0.0.1"), asyncio.Event()
        loop = asyncio.get_running_loop()
        state.update(
            port=server.sockets[0].getsockname()[1],
            stop=lambda: loop.call_soon_threadsafe(stop.set),
        )
        started.set()
        await stop.wait()
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(run()), daemon=True)
    thread.start()
    started.wait()
    try:
        yield state["port"]
    finally:
        state["stop"]()
        thread.join()
