"""Wishes at a Sultan's table."""

from tests.keyboard import player, playing


@playing
async def test_a_back_handed_curse_has_its_twist_though_flavour_was_never_asked_for(fight):
    async with player(fight("djinn")) as sultan:
        await sultan.press("w", "<down>", "c", "<enter>", "11")
        wish, twist = sultan.session.recent(1)[0].facts[:2]
        assert wish.outcome == "back-handed" and not sultan.table.has_flavour
        assert f"A twist: {twist.text[:25]}" in await sultan.sees()
        await sultan.press("<escape>")
        assert twist.text[:25] in await sultan.sees()
