from typing import Self


class Kettle:
    def __init__(self, capacity: float = 1.0) -> None:
        self.litres = capacity
        self.celsius = 20

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.celsius = 20

    def boil(self, celsius: int = 100, whistle: bool = False) -> None:
        self.celsius = celsius
        if whistle:
            print("Wheee!")


def brew(tea: str, celsius: int = 100, minutes: int = 3) -> str:
    return f"1 cup of {tea}, {minutes} minutes at {celsius} °C"
