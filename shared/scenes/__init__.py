"""Things to draw: toy splats, a generated island and real captures."""
