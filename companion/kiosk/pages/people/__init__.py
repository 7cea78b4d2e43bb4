"""Tonight, and the people whom the table remembers."""
