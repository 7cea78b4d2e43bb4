"""Which phone holds which seat, and what it may do there."""
