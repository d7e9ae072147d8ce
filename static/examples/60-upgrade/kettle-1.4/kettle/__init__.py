from .brewing import Kettle, brew

__all__ = ["Kettle", "brew"]
