"""Times failover: from the signal to the leader, until the standby has judged a gate that was made at that moment."""

import random
import signal
import time

from hack.controlplane import ControlPlane
from hack.objects import resource, target
from hack.operator_process import Operator
from hack.processes import interrupt_on_termination
from hack.tools import run_main
from hack.world import World

_ROUNDS = {signal.SIGTERM: 8, signal.SIGKILL: 3}


def main() -> None:
    interrupt_on_termination()
    with ControlPlane(controllers=False) as cluster:
        cluster.install_crd()
        world = World(cluster, "takeover")
        world.apply(resource("v1", "ConfigMap", "there"))
        with Operator(cluster, "--leader-elect") as leader, Operator(cluster, "--leader-elect") as standby:
            for sent, rounds in _ROUNDS.items():
                seconds = []
                for number in range(rounds):
                    # Spreads the signals over the periods of renewing and of polling.
                    time.sleep(random.uniform(0, 2))
                    name, began = f"{sent.name.lower()}-{number}", time.monotonic()
                    leader.process.send_signal(sent)
                    # Until it has gone, the leader might judge the gate itself.
                    leader.process.wait()
                    world.gate(target("ConfigMap", "there"), name=name)
                    seconds.append(world.until("Passed", name=name).at - began)
                    leader, standby = standby, leader.start()
                print(f"{sent.name}: " + ", ".join(f"{each:.1f} s" for each in sorted(seconds)), flush=True)


if __name__ == "__main__":
    run_main(main)
