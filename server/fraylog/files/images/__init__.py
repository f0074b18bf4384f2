"""Maps and token pictures: read, cut into tiles, stored by content hash, and served without what fog covers."""
