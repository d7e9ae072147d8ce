from kettle import Kettle, brew
from kettle.tools import fahrenheit

with Kettle(capacity=1.5) as kettle:
    kettle.boil(
        70,  # green tea scalds easily
        whistle=False,
    )
    print(f"Water at {fahrenheit(kettle.celsius)} °F")

print(brew("sencha", 70, 2))
print(brew("assam"))
