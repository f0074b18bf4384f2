"""The recap says how the fight ended, and is safe to post unless the GM tells all."""

from tests.support.refusals import refused


def win(barn):
    fray = barn.fray
    fray.attack(barn.bert, barn.hans)
    fray.roll_initiative({barn.bert: [1], barn.hans: [2], barn.johan: [3]})
    fray.resolve({barn.bert: [4, 4]}, all=True)
    for id in (barn.hans, barn.johan):
        fray.do("set_status", combatant=id, status="fled")
    fray.roll_initiative()
    fray.resolve(all=True)
    return fray.do("end")


def test_a_finished_fight_has_its_sides_winner_survivors_and_units(barn):
    win(barn)
    recap = barn.fray.ask("recap", None)
    dealt = barn.fray[barn.hans].wounds[0].amount
    assert "**Won by raiders**, after 2 rounds. Still standing: Bert." in recap
    assert "| Dealt (pain points) | Taken (pain points) |" in recap
    assert f"| raiders | Bert | unhurt | 1 | 0 | {dealt} | 0 | 0 |" in recap
    assert f"| farmers | Hans | fled | 0 | 0 | 0 | {dealt} | 0 |" in recap
    assert "## Round 2" in recap and "Round 3" not in recap


def test_even_the_gms_recap_keeps_secrets_until_the_gm_tells_all_of_an_ended_fight(barn):
    fray = barn.fray
    fray.do("update_combatant", combatant=barn.johan, alias="A stranger")
    lurker = fray.add("Lurker", "wolves", hidden=True)
    fray.do("bring_in", combatant=lurker)
    fray.do("harm", combatant=barn.johan, amount=2)
    with refused(fray, "wrong_phase", "ended"):
        fray.ask("recap", "gm", None, True)
    fray.do("end")
    safe, told = fray.ask("recap"), fray.ask("recap", "gm", None, True)
    assert safe == fray.ask("recap", None) == fray.ask("recap", barn.ann)
    assert "Lurker" not in safe and "Johan" not in safe and "| 0 | secret |" in safe
    assert "| wolves | Lurker |" in told and "| farmers | Johan |" in told
    with refused(fray, "forbidden"):
        fray.ask("recap", barn.ann, None, True)


def test_a_recap_follows_the_branch_that_is_looked_into(barn):
    old = win(barn)
    barn.fray.do("rewind", to=barn.started)
    assert "**Undecided**" in barn.fray.ask("recap")
    assert "**Won by raiders**" in barn.fray.ask("recap", "gm", old.seq)
    assert "**Undecided**" in barn.fray.ask("recap", barn.ann, old.seq)


def test_a_recap_keeps_names_as_text(barn):
    barn.fray.add("[x](http://a.example) <b>|\n# H", "odd")
    assert r"- \[x\](http\://a.example) \<b\>\| \# H joins the fight." in barn.fray.ask("recap")
