"""Random streams and randomizers. A stream is a function from n to a number below n."""

from itertools import count


def split_mix(seed):
    steps = count(1)

    def below(bound):
        z = (seed + next(steps) * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return (z ^ z >> 31) * bound >> 64

    return below


def park_miller(seed):
    modulus = 2**31 - 1
    state = abs(seed) % modulus * (-1 if seed < 0 else 1)
    state = (state if state > 0 else state + modulus - 1) or 1

    def below(bound):
        nonlocal state
        state = state * 16807 % modulus
        return int((state - 1) / (modulus - 1) * bound)

    return below


def alea(text):
    """Jstris's generator, in floating point as JavaScript has it."""
    n = 0xEFC8249D

    def mash(text):
        nonlocal n
        for character in text:
            h = 0.02519603282416938 * (n + ord(character))
            h = (h - int(h)) * int(h)
            n = int(h) + (h - int(h)) * 2**32
        return int(n) % 2**32 / 2**32

    starts, carry = [mash(" ") for _ in range(3)], 1
    state = [(start - mash(text)) % 1 for start in starts]

    def below(bound):
        nonlocal carry
        carry, fraction = divmod(2091639 * state.pop(0) + carry / 2**32, 1)
        state.append(fraction)
        return int(fraction * bound)

    return below


def deal_as_jstris(text):
    """Yield without end the kinds that Jstris deals for the seed `text`."""
    below = alea(text)
    while True:
        bag = list("IOTLJSZ")
        while bag:
            yield bag.pop(below(len(bag)))


def hole_stream(generator, seed):
    if generator == "tetrio":
        return park_miller(seed)
    return split_mix(seed ^ int.from_bytes(b"garbage!"))


def deal(randomizer, kinds, seed):
    """Yield kinds without end."""
    below = park_miller(seed) if randomizer == "tetrio" else split_mix(seed)
    history = []
    while True:
        if randomizer in ("bag", "tetrio", "jstris"):
            bag = list(kinds)
            for i in range(len(bag) - 1, 0, -1):
                j = below(i + 1)
                bag[i], bag[j] = bag[j], bag[i]
            yield from bag
            continue
        if randomizer == "uniform":
            kind = kinds[below(len(kinds))]
        elif randomizer == "nes":
            kind = [*kinds, None][below(len(kinds) + 1)]
            if kind in [None, *history[-1:]]:
                kind = kinds[below(len(kinds))]
        elif not history:
            openers = [kind for kind in kinds if kind not in ("S", "Z", "O")]
            kind, history = openers[below(len(openers))], ["Z"] * 4
        else:
            for _ in range(4):
                kind = kinds[below(len(kinds))]
                if kind not in history[-4:]:
                    break
        history.append(kind)
        yield kind
