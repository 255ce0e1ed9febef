"""The finished tool: `python -m viewer`, or `splat-workshop`."""
