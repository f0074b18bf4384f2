"""Help with the sentences of a report."""


def with_article(name: str) -> str:
    """An item as it reads in a sentence: "an axe", but "claws" and "Sting"."""
    if name[:1].isupper() or (name.endswith("s") and not name.endswith("ss")):
        return name
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"
