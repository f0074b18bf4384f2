"""The stock maps of the examples: `maps.toml`, and a picture for each."""
