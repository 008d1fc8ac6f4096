"""Keeps each page of a list within a size in bytes. The API server can limit one only by its number of objects."""

from aiohttp import ClientResponse

from rolloutgate.kube.decoding import Page, read_page

PAGE_SIZE, PAGE_BYTES = 500, 6 * 2**20


class PageLimit:
    """The `limit` to ask for, as learnt from the pages so far."""

    def __init__(self) -> None:
        self.objects = PAGE_SIZE

    async def read(self, response: ClientResponse) -> Page | None:
        """None if the page is too large. It has then been dropped, and must be asked for again with the new limit."""
        body = bytearray()
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > PAGE_BYTES and self.objects > 1:
                response.close()
                self.objects = max(self.objects // 8, 1)
                return None
        page = read_page(body)
        if page.items:
            # Aim at two thirds of the size, to leave room for objects that are larger than these.
            fitting = PAGE_BYTES * 2 // 3 * len(page.items) // len(body)
            self.objects = max(min(fitting, 2 * self.objects, PAGE_SIZE), 1)
        return page
