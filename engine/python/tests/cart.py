"""A café's cart."""

TAX = 0.2


class Cart:
    prices: list[float]

    @property
    def total(self) -> float:
        """With tax."""
        net = sum(self.prices)
        return net * (1 + TAX)


if __debug__:

    def debug(cart: Cart) -> None:
        print(cart.total)
