"""What every screen stands on: the stack of pages, notices, waiting for the disk, and touches."""
