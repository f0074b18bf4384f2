"""Images, rosters, exports and backups: bytes in, values out."""
