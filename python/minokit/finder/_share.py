"""Shares of queues, for people to read."""


def share(count: int, total: int) -> str:
    """Return a count of queues as a percentage, which is 0 or 100 only if it is exactly that."""
    figure = round(100 * count / total, 2)
    return f"{min(max(figure, 0.01), 99.99) if 0 < count < total else figure:.2f}%"


def rounded(count: int, total: int, decimals: int = 2) -> str:
    """Return the number of a percentage as solution-finder writes it, with halves rounded up."""
    whole, part = divmod((200 * 10**decimals * count + total) // (2 * total), 10**decimals)
    return f"{whole}.{part:0{decimals}}"
