"""A fight as one HTML file that opens anywhere."""
