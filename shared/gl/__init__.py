"""OpenGL plumbing: contexts, shader programs and render targets."""
