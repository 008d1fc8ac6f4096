"""What holds for every command: flags may stand anywhere, and each way of ending has its exit code."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from rolloutgate.cli import terminal
from rolloutgate.releases.errors import Code, ReleaseError


class Command(TyperCommand):
    """One command, such as `wait`."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_python_types(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _hide_python_types(parameters: Iterable[Any]) -> None:
    """Typer shows `<bool>` beside a flag that takes no value, and `<list[str]>` beside an argument."""
    for each in parameters:
        if not isinstance(each, TyperOption) or each.is_flag:
            each.display_type_rich = lambda ctx: None


class Commands(TyperGroup):
    """The `rolloutgate` program, which holds the commands."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_python_types(self.get_params(ctx))
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, self._command_first(args))

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except ReleaseError as error:
            with suppress(OSError):
                terminal.error(str(error))
            raise typer.Exit(error.code) from None
        except KeyboardInterrupt:
            raise typer.Exit(Code.INTERRUPTED) from None

    def _command_first(self, args: list[str]) -> list[str]:
        """Turns `-n shop wait web` into `wait -n shop web`."""
        takes_value = {
            flag
            for command in self.commands.values()
            for option in command.params
            if isinstance(option, TyperOption) and not (option.is_flag or option.count)
            for flag in option.opts
        }
        own = {flag for option in self.params for flag in option.opts}
        index = 0
        while index < len(args) and args[index].startswith("-") and args[index] not in own:
            index += 2 if args[index] in takes_value else 1
        if index >= len(args) or args[index] in own:
            return args
        return [args[index], *args[:index], *args[index + 1 :]]
