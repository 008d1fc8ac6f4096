import socket
import subprocess
import sys

from hack.processes import free_port
from hack.tools import ROOT

# Keeps its ports until its input closes.
DRAW = "from hack.processes import free_port; print(*(free_port() for _ in range(200)), flush=True); open(0).read()"


def test_no_two_processes_get_the_same_port_though_none_has_bound_it():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen([sys.executable, "-c", DRAW], cwd=ROOT, **pipes) for _ in range(3)]
    ports = [port for child in children for port in child.stdout.readline().split()]
    for child in children:
        child.communicate()
    assert len(set(ports)) == 600


def test_a_server_can_listen_on_a_free_port():
    address = ("127.0.0.1", free_port())
    with socket.create_server(address), socket.create_connection(address) as client:
        assert client.getpeername() == address
