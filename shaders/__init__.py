"""GLSL sources. A package only so that they are installed with the code."""
