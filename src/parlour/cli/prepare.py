"""`parlour prepare`: compiling the engines before any player waits for one."""

from parlour import catalog


def prepare() -> None:
    """Compile the bots' engine for this processor, unless that is done."""
    for spec in catalog.GAMES.values():
        if spec.engine:
            spec.engine.prepare()
            if not spec.engine.is_ready():
                raise OSError(
                    f"The compiled {spec.title} engine cannot be kept. Set "
                    "NUMBA_CACHE_DIR to a folder that can be written."
                )
            print(f"The {spec.title} engine is ready.")
