"""A saga, played by its keys."""

from tests.keyboard import player, playing
from tests.rules.test_sagas import SCHEME, begun, quests, saga, win


@playing
async def test_the_quick_start_offers_a_saga_which_remembers_a_retired_hero(home):
    win(quests(begun("djinn", "rain"), *[SCHEME] * 7).play("choose 1")).play("retire").on_disk(
        home / "old.json"
    )
    async with player() as solo:
        await solo.press("s", "<up>", "<right>", "<enter>", "<end>")
        await solo.settle()
        screen = await solo.sees()
        assert solo.table.title.startswith("The Saga of") and "If left:" in screen
        assert saga(solo).friends == ("Hero",) and "Zalzal" not in screen


@playing
async def test_a_gift_is_listed_and_spent_by_its_key(home):
    sultan = quests(begun(), SCHEME).play("choose 1", "choose 1", "set Hero scratches=1")
    (gift,) = saga(sultan).gifts
    async with player(sultan.on_disk(home / "s.json")) as solo:
        assert f"0 Spend {gift.name}" in await solo.sees()
        await solo.press("0", "<enter>")
        assert not saga(solo).gifts
