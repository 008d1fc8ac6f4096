import asyncio

import pytest

from rolloutgate.kube.parallel import for_each


class Reads:
    def __init__(self, failing=()):
        self.failing, self.done, self.running, self.most = failing, [], 0, 0

    async def __call__(self, item):
        self.running += 1
        self.most = max(self.most, self.running)
        for _ in range(item + 1):
            await asyncio.sleep(0)
        self.running -= 1
        if item in self.failing:
            raise KeyError(item)
        self.done.append(item)


@pytest.mark.parametrize(("items", "most"), [(0, 0), (2, 2), (10, 3)])
def test_each_item_is_read_once_within_the_bound(items, most):
    reads = Reads()
    asyncio.run(for_each(range(items), reads, at_once=3))
    assert (sorted(reads.done), reads.most) == (list(range(items)), most)


def test_an_error_is_raised_once_no_read_is_under_way():
    reads = Reads(failing={0})

    async def running_at_the_error():
        with pytest.raises(KeyError):
            await for_each(range(6), reads, at_once=3)
        return reads.running

    assert asyncio.run(running_at_the_error()) == 0
