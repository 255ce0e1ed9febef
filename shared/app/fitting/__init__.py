"""The command and the window around the trainer in shared/fit."""
