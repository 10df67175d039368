"""Every feature of a position's shape and hold, counted cell by cell from its definition."""

from itertools import pairwise, takewhile

TOP = 70


def of_position(position):
    rules, rows, heights = position.rules, position.board.rows, list(position.heights)
    width, spawn, stack = rules.width, rules.spawn_row, len(rows)

    def full(x, y):
        return not 0 <= x < width or y < 0 or (y < stack and rows[y] >> x & 1 == 1)

    def height(x):
        return heights[x] if 0 <= x < width else TOP

    def gaps(y):
        return sum(not full(x, y) for x in range(width))

    def transitions(count):
        return sum(full(x, y) != full(x + 1, y) for y in range(count) for x in range(-1, width))

    def is_walled(x, y):
        return not full(x, y) and full(x - 1, y) and full(x + 1, y)

    def deep_well(x):
        length = 0
        for y in reversed(range(stack)):
            length = length + 1 if not full(x, y) and (length or is_walled(x, y)) else 0
            yield length

    def is_double(x, y, way):
        has_room = height(x) < y and not full(x - way, y) and height(x + way) <= y
        return has_room and full(x - 1, y - 1) and full(x + 1, y - 1) and full(x - way, y + 1)

    def is_triple(x, y, way):
        shaft = [full(x, y + up) for up in range(-1, 4)] == [False] * 4 + [True]
        notch = [full(x + way, y + up) for up in range(-1, 2)] == [True, False, True]
        has_ledge = max(height(x + way), height(x + 2 * way)) <= y + 2
        return shaft and notch and has_ledge and full(x - way, y + 1) and full(x - way, y + 2)

    cells = [(x, y) for x in range(width) for y in range(stack)]
    holes = [(x, y) for x, y in cells if y < heights[x] and not full(x, y)]
    doubles, triples = (
        [y for x, y in cells for way in (1, -1) if y and is_slot(x, y, way) and gaps(y - 1) <= most]
        for is_slot, most in [(is_double, width), (is_triple, 1)]
    )
    singles, triples = (
        [y for y in doubles if gaps(y - 1) <= 1],
        [y for y in triples if gaps(y) <= 2],
    )
    others = heights.copy()
    others.remove(min(heights))
    steps = [abs(left - right) for left, right in pairwise(others)]
    well = min(4, sum(gaps(y) == 1 and y >= min(heights) for y in range(stack)))
    coming = stack + (0 if rules.garbage["cheese"] else min(position.incoming, 100))
    centre = max(heights[x] for x in range(width) if abs(2 * x + 1 - width) <= 4)
    can_keep = rules.hold and position.can_hold and position.queue and not position.over
    kept = position.held or (position.queue[0] if can_keep else None)
    return {
        "row_transitions": transitions(max(stack, rules.visible_rows)),
        "column_transitions": sum(
            full(x, y - 1) != full(x, y)
            for x in range(width)
            for y in range(min(stack + 1, rules.height))
        ),
        "holes": len(holes),
        "wells": sum(
            len([*takewhile(lambda up, x=x: is_walled(x, up), range(y, stack))]) for x, y in cells
        ),
        "hole_depth": sum(full(x, up) for x, y in holes for up in range(y, stack)),
        "rows_with_holes": len({y for _, y in holes}),
        "bumpiness": sum(abs(left - right) for left, right in pairwise(heights)),
        "total_height": sum(heights),
        "max_height": stack,
        "deep_wells": sum(sum(deep_well(x)) for x in range(width)),
        "cells_over_holes": len(
            {(x, up) for x, y in holes for up in range(y, stack) if full(x, up)}
        ),
        "diversity": len({right - left for left, right in pairwise(heights)} & {-2, -1, 0, 1, 2}),
        "overhangs": sum(
            any(max(height(x + way), height(x + 2 * way)) <= y for way in (1, -1)) for x, y in holes
        ),
        "cover": sum(min(4, heights[x] - 1 - y) for x, y in dict(holes).items()),
        "stack_transitions": transitions(stack),
        "bumpiness_without_well": sum(steps),
        "cliffs": sum(max(step - 2, 0) for step in steps),
        "well": well,
        "well_ready": well == 4,
        "right_column": sum(full(width - 1, y) for y in range(stack)),
        "height": coming,
        "high": max(coming - spawn // 2, 0),
        "critical": max(coming - 3 * spawn // 4, 0) ** 2,
        "high_centre": max(centre - spawn // 2, 0),
        "centre_at_spawn": centre > spawn,
        "slot": bool(doubles),
        "slot_single": bool(singles),
        "slot_double": any(gaps(y) <= 3 for y in singles),
        "slot_triple": bool(triples) + any(gaps(y + 1) <= 1 for y in triples),
        "overreach": 0,
        "cut_off": 0,
        "held_t": kept == "T",
        "held_i": kept == "I",
        "back_to_back": position.back_to_back > 0,
        "chain": min(position.back_to_back, 10),
        "combo": min(position.combo, 10),
    }
