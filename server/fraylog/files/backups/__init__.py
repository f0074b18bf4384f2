"""All of a server's encounters, links, images and library in one file."""
