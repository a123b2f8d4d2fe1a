"""Live Jupyter courseware for linear regression.

>>> import lindemo as ld
>>> demo = ld.tune_demo(ld.load_dataset("commute"), y="minutes", x="departure_hour")
>>> demo.reveal()
>>> demo.weights.round(2)
array([142.45,  -8.19])
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that fitting, checking homework and the command
# line do not wait for the widget libraries.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
