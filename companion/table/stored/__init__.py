"""The games in the journal: opening, listing, reviewing and backing them up."""
