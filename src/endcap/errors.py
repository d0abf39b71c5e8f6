class InputError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy."""

    def __init__(self, message: str) -> None:
        super().__init__(f"endcap: {message}")
