"""The course, one idea a module: `python -m milestones.m01`."""
