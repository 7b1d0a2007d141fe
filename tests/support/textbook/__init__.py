"""Twins of the schemes on gmpy2. They share parameters with the core, and no arithmetic."""
