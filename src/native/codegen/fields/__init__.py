"""Field arithmetic, lowered to instructions on words."""
