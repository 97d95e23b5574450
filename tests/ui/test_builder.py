"""The character builder."""

from tests.keyboard import player, playing


@playing
async def test_the_builder_stays_on_its_kind_and_edit_changes_it(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("aLayla", "<enter>", "<enter>", "aOmar", "<enter>", "<enter>")
        await sultan.press("aThug", "<enter>", "f", "<enter>", "a", "<enter>", "<enter>")
        assert [(who.name, who.kind, who.side) for who in sultan.table.characters] == [
            ("Layla", "hero", "heroes"),
            ("Omar", "hero", "heroes"),
            ("Thug", "foe", "foes"),
            ("Foe", "foe", "foes"),
        ]
        await sultan.press("e", "<up>", "m", "<enter>")
        assert (sultan["Layla"].kind, sultan["Layla"].limit) == ("monster", 3)


@playing
async def test_the_builder_folds_the_rest_and_puts_an_error_at_its_field(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("a")
        assert "Temper" not in await sultan.sees()
        await sultan.press("<up>", " ", "<down>", "<down>", "<down>", "bolt,zap", "<up>", "<enter>")
        await sultan.settle()
        rows = [row[:44] for row in (await sultan.sees()).splitlines()]
        at = next(at for at, row in enumerate(rows) if "▸ Spells" in row)
        assert "There is no spell" in rows[at + 1] and not sultan.table.characters


@playing
async def test_advice_that_arrives_as_the_builder_closes_is_harmless(table):
    async with player(table("djinn")) as sultan:
        await sultan.press("a")
        await sultan.settle()
        builder = sultan.app.screen
        await sultan.press("<escape>")
        await sultan.settle()
        assert not builder.form.is_attached and builder.notes.paint(40)


@playing
async def test_a_hero_of_ones_own_is_in_plain_sight():
    async with player() as solo:
        await solo.press("s")
        assert "build my own" in await solo.sees()
        await solo.press("<down>", "b", "<enter>", "Zahra", "<enter>", "<enter>")
        assert solo.table.characters[0].name == "Zahra" and solo.table.has_flavour


@playing
async def test_a_name_that_overflows_its_field_still_shows(table):
    async with player(table("swordplay")) as sultan:
        await sultan.press("a", "Abdullah ibn Rashid the Bold of Basra")
        assert "the Bold of Basra" in await sultan.sees()
