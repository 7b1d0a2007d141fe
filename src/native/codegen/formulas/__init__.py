"""The curve formulas, written over field operations."""
