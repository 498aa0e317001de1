"""The program's entry point. It imports nothing until it can catch Ctrl-C."""


def main() -> None:
    try:
        from tsl_sim.apps.interrupts import CtrlC

        CtrlC().guard(_command)
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _command() -> None:
    from tsl_sim.apps import cli

    cli.main()


if __name__ == "__main__":
    main()
