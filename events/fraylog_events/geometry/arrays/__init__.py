"""The geometry that needs numpy. It is imported only for a board with walls, doors or sight."""
