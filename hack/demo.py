"""`make demo`: the real operator judges a good release and a broken one, on a real control plane."""

import argparse
import shlex
import signal
from pathlib import Path

import yaml
from rich.console import Console

from hack.api import Json
from hack.controlplane import ControlPlane
from hack.objects import GATES, expect, resource, target, workload
from hack.operator_process import PROGRAM, Operator
from hack.processes import interrupt_on_termination, tail
from hack.tools import SetupError, run_main, tool

GOOD, BROKEN = "example.com/web:1.0", "example.com/web:1.1-crash"
METRICS = ("rolloutgate_state{", "rolloutgate_info{", "rolloutgate_pods_", "rolloutgate_attempts_total{")


def gate(release: str, image: str) -> Json:
    spec = {
        "release": release,
        "stableSeconds": 3,
        "failureGraceSeconds": 10,
        "targets": [target(expect=expect(image))],
    }
    return resource(GATES, "RolloutGate", "shop", spec=spec)


class Demo:
    """The demo's steps, each printed as it runs."""

    def __init__(self, console: Console, plane: ControlPlane, operator: Operator) -> None:
        self.console, self.plane, self.operator = console, plane, operator

    def say(self, text: str) -> None:
        self.console.print(f"\n{text}", style="bold")

    def kubectl(self, arguments: str, succeeds: bool = True) -> None:
        """Shows a command and its output. The demo stops if the outcome is not the one it is about to claim."""
        self.console.print(f"$ kubectl {arguments}", style="cyan")
        command = [argument.replace("./", f"{self.plane.dir}/") for argument in shlex.split(arguments)]
        done = self.plane.run("kubectl", *command)
        self.console.print((done.stdout + done.stderr).rstrip())
        if (done.returncode == 0) != succeeds:
            log = tail(self.operator.log_file)
            raise SetupError(f"kubectl exited with code {done.returncode}. The operator's log ends:\n{log}")

    def release(self, release: str, image: str) -> None:
        manifests = [gate(release, image), workload("Deployment", replicas=3, image=image)]
        (self.plane.dir / f"shop-{release}.yaml").write_text(yaml.safe_dump_all(manifests, sort_keys=False))
        self.kubectl(f"apply -f ./shop-{release}.yaml")

    def show_message(self) -> None:
        self.kubectl("get rgate/shop -o 'jsonpath={.status.message}'")

    def show_metrics(self) -> None:
        self.console.print(f"GET http://127.0.0.1:{self.operator.metrics_port}/metrics (an excerpt)", style="cyan")
        lines = self.operator.scrape().splitlines()
        self.console.print("\n".join(line for line in lines if line.startswith(METRICS) and not line.endswith(" 0.0")))

    def play(self) -> None:
        self.say("1. A good release: a Deployment, and this gate.")
        self.console.print(yaml.safe_dump(gate("1.0", GOOD), sort_keys=False, default_flow_style=None).rstrip())
        self.release("1.0", GOOD)
        self.kubectl("wait rgate/shop --for=condition=Ready --timeout=60s")
        self.kubectl("get rgate")
        self.show_metrics()

        self.say("2. A broken release: its container keeps crashing. The cause is named at once...")
        self.release("1.1", BROKEN)
        self.kubectl("wait rgate/shop '--for=jsonpath={.status.reason}=CrashLoop' --timeout=60s")
        self.kubectl("get rgate")
        self.show_message()

        self.say("3. ...and the gate fails once it has lasted for the grace period, while the old pods still serve.")
        self.kubectl("wait rgate/shop --for=condition=Stalled --timeout=60s")
        self.kubectl("get rgate")
        self.kubectl("get pods")
        self.show_metrics()

    def stay(self) -> None:
        folders = f"{Path(tool('kubectl')).parent}:{PROGRAM.parent}"
        self.say("It is all still running. Ctrl-C removes it. In another terminal:")
        self.console.print(
            f'export KUBECONFIG={shlex.quote(str(self.plane.kubeconfig))} PATH={shlex.quote(folders)}:"$PATH"\n'
            f"kubectl apply -f {shlex.quote(f'{self.plane.dir}/shop-1.0.yaml')}\n"
            "kubectl get rgate --watch\n\n"
            "The image tag tells a simulated pod what to do: try 2-oom, 2-absent, 2-flaky2 or 2-slow20.\n"
            f"The operator logs to {self.operator.log_file}"
        )
        signal.pause()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m hack.demo", description=__doc__)
    parser.add_argument("--keep", action="store_true", help="keep running until Ctrl-C")
    keep = parser.parse_args().keep
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    interrupt_on_termination()
    console.print("Starting etcd, a Kubernetes control plane and the operator on loopback.", style="bold")
    console.print("Those are real. The nodes are SIMULATED: they report what a kubelet would, and run no containers.")
    played = False
    try:
        with ControlPlane() as plane:
            plane.install_crd()
            with Operator(plane) as operator:
                demo = Demo(console, plane, operator)
                demo.play()
                played = True
                if keep:
                    demo.stay()
    except KeyboardInterrupt:
        console.print("\nStopped, and cleaned up.")
        return 0 if played else 130
    console.print("\nCleaned up. `make demo KEEP=1` leaves it running to play with.")
    return 0


if __name__ == "__main__":
    run_main(main)
