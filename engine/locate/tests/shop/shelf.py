"""Where goods are kept."""


class Shelf:
    count = 0

    def restock(self, boxes: int) -> None:
        """Takes a delivery in."""
        self.count += boxes

    def take(self) -> int:
        return 1 // self.count
