"""The figures and worked numbers of the pages, found by their names."""
