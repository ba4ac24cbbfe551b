"""Messages for people. Each is a whole sentence with named fields, so it can be translated."""


def tr(message: str, /, **fields: object) -> str:
    """The message in the language in use, with its fields filled in."""
    return message.format(**fields) if fields else message


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    """Like `tr`, for a message whose form depends on its field `n`."""
    return (one if n == 1 else many).format(n=f"{n:,}", **fields)


def phrase(message: str) -> str:
    """Marks a message in a table. It goes through `tr` when it is shown."""
    return message
