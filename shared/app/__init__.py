"""What turns a draw function into a program: options, keys, a window."""
