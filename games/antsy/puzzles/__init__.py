"""One-turn puzzles: their goals, their proofs, and finding them in play. Plain Python."""
