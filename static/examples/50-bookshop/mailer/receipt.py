"""The message that confirms an order."""


def money(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


def receipt(name: str, cents: int) -> str:
    return f"Thank you for your order, {name}. We have taken {money(cents)} from your card."
