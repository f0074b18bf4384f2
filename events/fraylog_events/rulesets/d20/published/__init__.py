"""Published creatures and spells: the readers of stat blocks, and the bestiary.

`pasted`, `databases` and `rows` each turn one form of file into a `StatBlock`, which is still text. `creatures` turns
that into a sheet. The bestiary is made by the same code, in `scripts/bestiary`.
"""
