"""The entry point. A hook runs around each tool call, so it starts before anything slow is loaded."""

import gc
import sys
from contextlib import suppress


def main() -> int:
    args = sys.argv[1:]
    if args[:1] == ["hook"]:
        gc.disable()  # a hook ends too soon for it to pay
        from citizens_agent.connect.hooks.options import parse_options
        from citizens_agent.connect.hooks.run import run
        from citizens_agent.support.problem import Problem

        with suppress(Problem):  # the command line says what is wrong
            options = parse_options(args[1:])
            if not (options.install or options.uninstall):
                status = run(options)
                gc.freeze()  # or Python would collect once more as it exits
                return status
    from citizens_agent import cli

    status = cli.main(args)
    # A coding agent takes status 2 as an order to block the call, even if it comes from a mistyped flag.
    first_word = next((arg for arg in args if not arg.startswith("-") and len(arg) > 2), "")
    return 1 if status == 2 and first_word == "hook" else status


if __name__ == "__main__":
    raise SystemExit(main())
