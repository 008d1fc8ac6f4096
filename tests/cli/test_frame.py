import json
import os
import re
import signal
import subprocess
import sys
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

from hack.objects import GATES, resource
from hack.tools import ROOT
from rolloutgate.cli import main, terminal
from rolloutgate.cli.options import duration
from tests.cli.offline import LATER, SHOP, run

PROGRAM = Path(sys.executable).parent / "rolloutgate"


def test_version():
    assert run("--version").stdout == f"rolloutgate {version('rolloutgate')}\n"


def test_crd_prints_the_one_source():
    assert run("crd").stdout == (ROOT / "crds/rolloutgates.yaml").read_text()


@pytest.mark.parametrize("command", [each.__name__.replace("_", "-") for each in main.COMMANDS])
def test_help_has_an_example(command):
    result = run(command, "--help")
    assert result.exit_code == 0
    assert "Example" in result.stdout


@pytest.mark.parametrize("command", [(), *((each.__name__,) for each in main.COMMANDS)])
def test_help_shows_no_python_types(command):
    assert re.findall(r"<(?:bool|str|int|list)\b.*", run(*command, "--help").stdout) == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [("check all.json", "Passed"), ("check - <all.json", "Passed"), ("generate shop -f all.json", "name: nightly")],
)
def test_a_small_input_needs_little_address_space(arguments, said, tmp_path):
    gate = {"targets": [{"kind": "CronJob", "name": "nightly", "readyWhen": "self.metadata.name.matches('^n')"}]}
    objects = [resource("batch/v1", "CronJob", "nightly"), resource(GATES, "RolloutGate", "gate", spec=gate)]
    (tmp_path / "all.json").write_text(json.dumps(objects))
    command = ["sh", "-c", f'ulimit -v 500000; exec "$0" {arguments}', PROGRAM]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert said in done.stdout


def test_running_out_of_memory_is_no_verdict():
    done = subprocess.run(["sh", "-c", 'ulimit -v 300000; exec "$0" check /dev/zero', PROGRAM], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (70, 1)
    assert b"out of memory" in done.stderr


@pytest.mark.parametrize("args", [(), ("chekc",), ("check", "--nope"), ("-n",), ("-n", "shop"), ("-n", "A b", "check")])
def test_bad_usage_exits_with_2(args):
    assert run(*args).exit_code == 2


@pytest.mark.parametrize(
    "flags", [("-n", "check"), ("-ncheck",), ("--namespace=check",), ("-R", "--namespace", "check")]
)
def test_flags_may_come_before_the_command(flags):
    result = run(*flags, "-o", "json", "check", "-", stdin="{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}")
    assert '"namespace": "check"' in result.stdout


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("0", 0), ("90s", 90), ("5m", 300), ("1h30m", 5400), ("1.5h", 5400), ("1m250ms", 60.25), ("7d", 604800)],
)
def test_durations(text, seconds):
    assert duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize("text", ["", "5", "m", "-5m", "5 m", "1w", "5m3", "1.2.3s", "9" * 400 + "h"])
def test_what_is_no_duration(text):
    with pytest.raises(typer.BadParameter):
        duration(text)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("\x1b[31mred\x1b[0m", "red"),
        ("\x1b]0;title\x07", r"\x1b]0;title\x07"),
        ("a\r\nb\tc", "a b c"),
        ("\x9b2J \u202e \udc80", r"\x9b2J \u202e \udc80"),
        ("[bold]café[/bold] [/] :smile:", "[bold]café[/bold] [/] :smile:"),
    ],
)
def test_foreign_text_stays_text(given, shown, capsys):
    terminal.say(given)
    assert capsys.readouterr().out == shown + "\n"


def test_no_color():
    terminal_env = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    assert "\x1b[31m" in run("check", SHOP, "--now", LATER, env=terminal_env).stdout
    assert "\x1b[31m" not in run("check", SHOP, "--now", LATER, env={**terminal_env, "NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("args", [("--help",), ("check", SHOP, "--now", LATER), ("generate", "shop", "-f", SHOP)])
def test_offline_commands_import_no_cluster_library(args):
    done = subprocess.run([sys.executable, "-X", "importtime", PROGRAM, *args], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.stdout
    assert "typer" in imported
    assert not imported & {"kopf", "kubernetes", "aiohttp"}


def test_the_shell_completes_commands():
    env = {**os.environ, "_ROLLOUTGATE_COMPLETE": "complete_bash", "COMP_WORDS": "rolloutgate gen", "COMP_CWORD": "1"}
    assert subprocess.run([PROGRAM], env=env, capture_output=True, text=True).stdout.split() == ["generate"]


@pytest.mark.parametrize("args", [("crd",), ("check", SHOP), ("--help",)])
def test_a_closed_pipe_is_no_verdict(args):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([PROGRAM, *args], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("args", "code"), [(("check", "absent.yaml"), 2), (("chekc",), 141)])
def test_an_error_that_cannot_be_told_is_not_a_failed_rollout(args, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([PROGRAM, *args], stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == code


@pytest.mark.parametrize(
    ("redirect", "code", "said"),
    [
        (">/dev/full", 70, "error: cannot write the output: No space left on device\n"),
        (">/dev/full 2>&1", 70, ""),
        (">&-", 1, ""),
    ],
)
def test_output_that_cannot_be_written(redirect, code, said):
    script = f'"$0" check "$1" --now {LATER} -o json {redirect}'
    done = subprocess.run(["sh", "-c", script, PROGRAM, SHOP], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, said)


def test_ctrl_c_gives_no_traceback(tmp_path):
    os.mkfifo(fifo := tmp_path / "input")
    # A test run in the background inherits an ignored SIGINT, which Python would leave ignored.
    script = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from rolloutgate.cli.main import main; main()"
    )
    with subprocess.Popen([sys.executable, "-c", script, "check", fifo], stderr=subprocess.PIPE) as process:
        # Opening returns once the command has opened its end.
        with fifo.open("w"):
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)


def test_a_bug_is_not_a_failed_rollout(monkeypatch, capsys):
    def broken():
        raise KeyError("oops")

    monkeypatch.setattr(main, "COMMANDS", (broken,))
    monkeypatch.setattr(sys, "argv", ["rolloutgate", "broken"])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    with pytest.raises(SystemExit) as ended:
        main.main()
    assert ended.value.code == 70
    assert "KeyError: 'oops'" in capsys.readouterr().err
