"""Write the course's functions yourself, and learn what you got wrong.

An exercise is a module, mNN.py, and its words, texts/mNN.toml.
"""

import shared.system.one_thread  # noqa: F401
