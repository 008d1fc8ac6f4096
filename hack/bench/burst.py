"""Where the processor's time goes when 500 rollouts finish at once, for the operator and for the floor."""

from hack.bench import latency
from hack.bench.report import Report
from hack.bench.rig import cpu_seconds, cpu_seconds_of, rig, settle

_GATES, _ROUNDS = 500, 3


async def run(report: Report) -> None:
    # Seconds in all, and of the processor in the API server and in the operator.
    spent = {"operator": [0.0, 0.0, 0.0], "floor": [0.0, 0.0, 0.0]}
    async with rig() as bench, bench.operator() as operator:
        twins = await latency.start_floor(bench, _GATES)
        await bench.gate(await bench.grow(_GATES))
        for _ in range(_ROUNDS):
            await latency.almost_finish(bench, operator, bench.apps, twins)
            for who, apps in (("floor", twins), ("operator", bench.apps)):
                server, own = cpu_seconds_of(bench.plane.apiserver.pid), cpu_seconds(operator)
                spent[who][0] += await latency.finish(bench, apps)
                spent[who][1] += cpu_seconds_of(bench.plane.apiserver.pid) - server
                spent[who][2] += cpu_seconds(operator) - own
                await settle(operator)
    (ours, our_server, own), (floor, floor_server, _unused) = spent.values()
    each = 1000 / (_GATES * _ROUNDS)
    report.heading(f"{_GATES} verdicts at once, of {_GATES} gates, over {_ROUNDS} rounds")
    detail = f"{ours / _ROUNDS:.1f} s against {floor / _ROUNDS:.1f} s"
    report.figure("Against the floor", ours / floor, "x", most=2.5, detail=detail)
    report.figure("API server's processor, for a verdict", our_server * each, " ms")
    report.figure("API server's processor, for the floor", floor_server * each, " ms")
    report.figure("Operator's processor, for a verdict", own * each, " ms")
