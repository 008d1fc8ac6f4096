"""/metrics, /healthz and /readyz."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from rolloutgate.controller.settings import Settings
from rolloutgate.controller.telemetry import gate_series
from rolloutgate.controller.telemetry.gauges import OperatorGauges


class ListenError(Exception):
    """A port cannot be opened. The text says which, and why."""


@asynccontextmanager
async def serve(
    settings: Settings,
    registry: CollectorRegistry,
    standing: Callable[[], OperatorGauges],
    troubles: Callable[[], Sequence[str]],
) -> AsyncIterator[None]:
    """Listens while the block runs. `standing` gives the gauges for a scrape, and `troubles` why /readyz fails."""
    read_gauges, unready_reasons = standing, troubles
    one_piece = asyncio.Lock()

    async def metrics(request: web.Request) -> web.StreamResponse:
        """Sends a small piece in each pass of the event loop, so that no verdict waits for a scrape to end."""
        gauges = read_gauges()
        gates = gauges.gates if gauges.leading else ()
        response = web.StreamResponse(headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})
        response.enable_compression()
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(generate_latest(registry) + generate_latest(gauges))
            for piece in gate_series.render_in_pieces(gates, settings.metric_labels, gauges.unread):
                await response.write(piece)
                async with one_piece:
                    await asyncio.sleep(0)
        return response

    async def healthz(_: web.Request) -> web.Response:
        # An answer shows that the event loop is not stuck, which is the only fault that a restart would cure.
        return web.Response(text="ok\n")

    async def readyz(_: web.Request) -> web.Response:
        reasons = unready_reasons()
        return web.Response(text="\n".join(reasons or ["ok"]) + "\n", status=503 if reasons else 200)

    routes: dict[int, list[web.RouteDef]] = {settings.metrics_port: [web.get("/metrics", metrics)]}
    routes.setdefault(settings.health_port, []).extend((web.get("/healthz", healthz), web.get("/readyz", readyz)))
    async with AsyncExitStack() as stack:
        for port, served in routes.items():
            app = web.Application()
            app.add_routes(served)
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            try:
                await web.TCPSite(runner, settings.bind_address, port).start()
            except OSError as error:
                why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
                raise ListenError(f"cannot listen on {settings.bind_address or '*'}:{port}: {why}") from None
        yield
