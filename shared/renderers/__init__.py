"""Renderers: each needs only a context, splats and a camera."""
