"""The print-and-play kits. docs/designing/printing.md describes them."""
