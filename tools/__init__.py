"""What builds the course site."""
