"""The table's sounds: how they are made, and how they are played."""
