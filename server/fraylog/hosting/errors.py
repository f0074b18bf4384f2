"""The way in which hosting fails."""


class HostingError(Exception):
    """Something that the operator must put right, in one line that says how."""
