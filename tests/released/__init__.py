"""Files as each release wrote them, which every later release must open. Never write them again.

A release adds a folder, named after its commit, with `data/`, `records/` and `expected.toml`.
`test_files.py` finds it. Tests of what only that release did go in its folder.
"""
