"""The camera's pages: setting it up for the die and the mat, and settling what it is unsure of."""
