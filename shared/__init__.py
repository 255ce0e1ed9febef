"""The library under the course: the maths, the files and the plumbing."""
