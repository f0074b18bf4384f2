"""The life cycle of encounters, and who is admitted to them."""
