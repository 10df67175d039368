"""Rate the built-in bot at three sizes of search, with the games played on a Dask cluster."""

import argparse

from distributed import Client

import minokit as mk


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="a Dask scheduler's address (default: a local cluster)")
    parser.add_argument("--games", type=int, default=100, help="games for each pair of players")
    options = parser.parse_args()

    players = {f"{nodes} nodes": mk.search.Bot(nodes=nodes) for nodes in (100, 400, 1600)}
    local = {} if options.scheduler else {"threads_per_worker": 1, "dashboard_address": None}
    with Client(options.scheduler, **local) as client:
        executor = client.get_executor()
        print(mk.arena.play(players, "tetrio", games=options.games, pps=2.5, executor=executor))


if __name__ == "__main__":
    main()
