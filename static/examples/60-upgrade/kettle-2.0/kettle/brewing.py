from typing import Self


class Kettle:
    def __init__(self, litres: float = 1.0) -> None:
        self.litres = litres
        self.celsius = 20

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.celsius = 20

    def boil(self, celsius: int = 100) -> None:
        self.celsius = celsius


def brew(tea: str, celsius: int = 100, cups: int = 1, minutes: int = 4) -> str:
    return f"{cups} cup of {tea}, {minutes} minutes at {celsius} °C"
