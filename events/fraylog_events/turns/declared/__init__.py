"""The declared round."""
