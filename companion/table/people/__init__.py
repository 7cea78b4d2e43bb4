"""The people whom the table remembers, their records, and the evening's running score."""
