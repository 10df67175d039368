"""Shares of queues, for people to read."""


def share(count: int, total: int) -> str:
    """Return a count of queues as a percentage, which is 0 or 100 only if it is exactly that."""
    rounded = round(100 * count / total, 2)
    return f"{min(max(rounded, 0.01), 99.99) if 0 < count < total else rounded:.2f}%"
