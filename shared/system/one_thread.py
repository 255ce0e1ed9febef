"""Import this before NumPy, to keep its matrix products on one thread.

NumPy's OpenBLAS shares each product among all the cores, and its threads spin
while they wait for one another. Our products are small and many. So that gains
nothing, and where another program is using a core, it makes them many times
slower. The commands import this; the library leaves the choice to its caller.
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
