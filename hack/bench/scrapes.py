"""What a scrape of /metrics takes, and how long it keeps a verdict waiting."""

import asyncio
import gzip
import statistics
import time

import urllib3

from hack.bench import latency
from hack.bench.fleet import App
from hack.bench.report import Report
from hack.bench.rig import Rig, longest_probe
from hack.operator_process import Operator

_PAIRS, _PROBED_SCRAPES = 50, 5


async def run(report: Report, bench: Rig, operator: Operator, apps: list[App]) -> None:
    began = time.perf_counter()
    body = await _scrape(operator)
    seconds, text = time.perf_counter() - began, gzip.decompress(body)
    series = sum(not line.startswith(b"#") for line in text.splitlines())
    sizes = f"{series} series, {len(text) / 1e6:.1f} MB, {len(body) / 1e6:.2f} MB compressed"
    report.figure("Scrape", seconds, " s", detail=sizes)

    apps = apps[: 2 * _PAIRS]
    await latency.almost_finish(bench, operator, apps, [])
    alone, beside = [], []
    for number, (first, second) in enumerate(zip(apps[::2], apps[1::2], strict=True)):
        # The verdicts fall all over the scrape, from its start to its last tenth.
        into = seconds * 0.9 * number / _PAIRS
        await asyncio.sleep(0.2)
        alone.append(await latency.finish(bench, [first]))
        await asyncio.sleep(0.2)
        scraping = asyncio.ensure_future(_scrape(operator))
        await asyncio.sleep(into)
        beside.append(await latency.finish(bench, [second]))
        await scraping
    for name, of in (("median", statistics.median), ("slowest", max)):
        detail = f"{of(beside) * 1000:.0f} ms against {of(alone) * 1000:.0f} ms"
        report.figure(
            f"A scrape delays the {name} verdict by", (of(beside) - of(alone)) * 1000, " ms", most=50, detail=detail
        )

    pauses = [await longest_probe(operator, asyncio.ensure_future(_scrape(operator))) for _ in range(_PROBED_SCRAPES)]
    report.figure("Slowest /healthz during a scrape", max(pauses) * 1000, " ms", most=50)


async def _scrape(operator: Operator) -> bytes:
    """Compressed, as Prometheus asks for it."""
    url, headers = f"http://127.0.0.1:{operator.metrics_port}/metrics", {"Accept-Encoding": "gzip"}
    return (await asyncio.to_thread(urllib3.request, "GET", url, headers=headers, decode_content=False)).data
