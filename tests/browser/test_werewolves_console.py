import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import DESKTOP, OUTAGE, PHONE, check_fit, check_names, check_screen
from tests.browser.werewolves_console import LONG_NAMES, Console, deal
from tests.support.servers import running_server

ODD = "\"&'"
TEN = {
    "Ana": "werewolf",
    "Ben": "seer",
    "Zoë": "witch",
    "Dan": "cupid",
    "Eve": "werewolf",
    "李": "guard",
    "Gus": "hunter",
    "Hana": "ancient",
    ODD: "villager",
    "Jules": "little-girl",
}
FIVE = {"Ana": "werewolf", "Ben": "two-sisters", "Cleo": "two-sisters", "Dan": "stuttering-judge", "Eve": "villager"}
NO_SHERIFF = {"roles": {"sheriff": {"isEnabled": False}}}


def test_a_whole_evening_in_few_taps_through_a_reload_and_a_restart(tmp_path, new_device):
    with running_server(tmp_path) as server:
        url = server.url
        page = new_device(url, expected_errors=(*OUTAGE, "503"))
        master = Console(page, *deal(url, TEN))
        master.at("The sheriff’s election").accuse("Gus").foresees("Gus becomes sheriff.").confirm()
        master.at("Cupid").reads("Night falls").pick("Ana", ODD).foresees(f"Ana and {ODD} fall in love.").confirm()
        master.at("Seer").reads("Cupid, go back to sleep.").pick("Eve")
        expect(page.locator(".answer strong")).to_have_text("Werewolf")
        expect(master.named("[data-pick]", "Ben")).to_have_count(0)
        check_screen(page, "console-seer")
        page.locator(".answer").click()  # to show her, if he likes: no play needs it
        page.get_by_role("dialog", name="Werewolf").click()
        master.confirm().at("The lovers").reads("The seer has seen: Werewolf.").confirm()
        master.at("Guard").pick("Zoë").confirm()
        master.at("The werewolves").pick("Ben").confirm()
        expect(page.locator(".reminders")).to_contain_text("The pack chose Ben.")
        master.at("Witch").pick("Ben", group="heal").foresees("Ben survives").confirm()
        assert master.taps == 15

        master.at("The village votes").reads("Nobody died tonight.")
        expect(page.locator(".why")).to_contain_text("Ben survives, thanks to the witch’s potion.")
        master.taps = 0
        master.accuse("Ben", "Ana", "Eve", ODD).accuse("Eve", "Ben", "Zoë", "Dan", "李", "Gus")
        master.accuse("Dan", "Hana", "Jules")
        page.reload()
        master.foresees("Eve 6 sheriff +1", "The village executes Eve.")
        check_screen(page, "console-vote")
        master.confirm()
        assert master.taps == 14

        master.at("Seer").reads("Eve’s card: Werewolf.").pick("李").foresees("The seer looks at 李.")
        expect(page.locator("[data-confirm]")).to_be_enabled()

    page.locator("[data-confirm]").click()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    with running_server(tmp_path, port=int(url.rpartition(":")[2])):
        master.at("Guard")
        expect(page.locator(".reminders")).to_contain_text("He can’t protect Zoë two nights running.")
        master.pick("Ben").confirm().pick("Gus").confirm().at("Witch").confirm()
        master.at("The hunter’s last shot").reads("Gus did not survive the night.").pick(ODD)
        master.foresees("Ana dies of a broken heart.", "This ends the game.").confirm().at("The village wins")
        expect(page.locator(".chapter h3")).to_have_text(["Night 1", "Day 1", "Night 2", "Day 2"])
        rematch = f"/play/werewolves/new?rematch={master.game_id}"
        expect(page.get_by_role("link", name="Rematch")).to_have_attribute("href", rematch)
        check_screen(page, "console-end")
        master.undo().at("The hunter’s last shot")


def test_the_rarer_steps(server, new_device):
    roles = {
        "Ana": "thief",
        "Ben": "dog-wolf",
        "Cleo": "fox",
        "Dan": "stuttering-judge",
        "Eve": "wild-child",
        "Finn": "raven",
        "Gus": "vile-father-of-wolves",
        "Hana": "white-werewolf",
        "Ivy": "scapegoat",
        "Jo": "bear-tamer",
        "Kim": "idiot",
    }
    cards = [{"role": role, "for": "thief"} for role in ("pied-piper", "villager")]
    told = {"roles": {"dogWolf": {"isChosenSideRevealed": True}, "areRevealedOnDeath": False}}
    page = new_device(server.url)
    master = Console(page, *deal(server.url, roles, additionalCards=cards, options=told))
    master.accuse("Ana", "Ben").accuse("Ben", "Ana").foresees("An election needs one winner.")
    expect(page.locator("[data-confirm]")).to_be_disabled()
    master.accuse("Ben", "Cleo").confirm()
    master.at("Thief").pick("Pied piper", group="card").confirm()
    master.at("Dog-wolf").pick("Villagers", group="side").confirm()
    master.at("Fox").reads("The dog-wolf stays with the village.").pick("Ben").foresees("No wolf", "loses his power")
    master.pick("Finn").foresees("Yes, a wolf", "Gus, Finn and Eve").confirm()
    master.at("Stuttering judge").confirm().at("Wild child").pick("Ivy").confirm()
    master.at("Raven").pick("Kim").confirm()
    master.at("The werewolves").pick("Jo").press("The vile father infects the victim").confirm()
    expect(page.locator(".urgent")).to_contain_text("touch Jo on the head")
    master.at("White werewolf").press("Hide secrets")
    expect(page.get_by_text("Hana").filter(visible=True)).to_have_count(0)
    master.press("Hide secrets").confirm()
    master.at("Pied piper").pick("Ben", "Cleo").confirm().at("The charmed").confirm()

    master.reads("The bear growls!", "The raven has marked Kim").accuse("Gus", "Ben").press("The judge made his sign")
    master.foresees("raven +2", "The scapegoat takes the blame.", "Eve is now with the werewolves.").confirm()
    master.at("The scapegoat’s last word").reads("The village executes Ivy.")
    expect(master.script).not_to_contain_text("card")
    expect(master.script).not_to_contain_text("wild child")
    master.pick("Ana", "Dan").confirm()
    master.at("The judge’s second vote").accuse("Kim", "Ana").accuse("Gus", "Dan").confirm()
    master.at("The sheriff breaks the tie").pick("Kim").confirm().reads("Kim is the idiot")

    master.press("The table").tap(master.named("[data-leaving]", "Ben"))
    expect(page.locator("#leaving")).to_contain_text("Then: The sheriff’s successor.")
    master.move("[data-remove]").at("The sheriff’s successor").pick("Ana").confirm().reads("Ana becomes sheriff.")
    expect(page.locator("#log")).to_contain_text("Answer: Yes, a wolf.")
    master.press("Menu").press("Restart the game").move("[data-restart]").at("The sheriff’s election")
    expect(page.locator("[data-undo]")).to_be_disabled()
    master.press("Menu").press("Cancel the game").move("[data-cancel]").at("This game was cancelled")


def test_neither_a_double_tap_nor_a_stale_tab_makes_a_play(server, new_device):
    game = deal(server.url, FIVE, options=NO_SHERIFF)
    page = new_device(server.url)
    deaf = new_device(server.url)
    deaf.route("**/events", lambda _route: None)  # as on a phone that has slept
    master, stale = Console(page, *game), Console(deaf, *game)
    expect(stale.page.locator("[data-confirm]")).to_be_enabled()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)

    master.at("Stuttering judge").page.locator("[data-confirm]").dblclick()
    master.at("Two sisters").foresees("wake up together")
    page.locator("[data-confirm]").click(force=True)  # the second tap of a slower finger
    expect(page.locator("#console")).to_have_attribute("aria-busy", "false")
    page.clock.resume()

    stale.at("Stuttering judge").confirm().at("Two sisters")
    expect(stale.page.get_by_text("The game has moved on elsewhere.")).to_be_visible()
    master.confirm().at("The werewolves")
    stale.undo().at("The werewolves")

    master.pick("Eve").confirm().tap(page.locator("[data-timer=toggle]"))
    page.clock.fast_forward("03:00")
    expect(page.get_by_text("Time is up.")).to_be_visible()

    master.accuse("Ana", "Ben").accuse("Ben", "Ana").foresees("Then: The run-off.").confirm().at("The run-off")
    expect(page.locator("[data-accuse]")).to_have_text(["Ana", "Ben"])


def test_an_undone_play_comes_back_as_it_was_tapped(server, new_device):
    page = new_device(server.url)
    master = Console(page, *deal(server.url, TEN))
    master.accuse("Gus", "Ana", "Ben").accuse("Eve", "Dan").confirm().pick("Ana", "Ben").confirm().at("Seer")
    master.undo().foresees("Ana and Ben fall in love.")
    expect(page.locator("#toast")).to_contain_text("Undone.")
    master.undo().foresees("Gus 2", "Eve 1")
    check_fit(page, "console-undone")
    page.reload()
    master.tap(master.named("[data-voter]", "Ben")).foresees("Eve 2", "Gus 1", "Eve becomes sheriff.").confirm()
    expect(page.locator("[data-pick][aria-pressed=true]")).to_have_count(0)


def test_choices_and_the_timer_outlast_a_player_who_leaves(server, new_device):
    def take_out(name):
        return master.press("The table").tap(master.named("[data-leaving]", name)).move("[data-remove]")

    roles = {"Ana": "werewolf", "Ben": "seer", "Cleo": "witch"} | dict.fromkeys(
        ("Dan", "Eve", "Finn", "Gus", "Hana"), "villager"
    )
    page = new_device(server.url)
    master = Console(page, *deal(server.url, roles, options={"roles": {"areRevealedOnDeath": False}}))
    master.accuse("Gus").confirm().pick("Ana").foresees("Werewolf")
    take_out("Cleo").reads("Cleo leaves").foresees("Werewolf").confirm().pick("Hana").confirm()
    master.reads("Witch, wake up.").tap(page.locator("[data-timer=toggle]"))
    master.accuse("Dan", "Ana").accuse("Ana", "Ben", "Dan", "Eve", "Gus").foresees("Ana 5", "Dan 1")
    check_fit(page, "console-pretend")
    take_out("Dan").reads("Hana did not survive the night.").foresees("Ana 4")
    master.undo().foresees("Ana 5", "Dan 1")
    take_out("Gus").at("The sheriff’s successor").pick("Finn").confirm().foresees("Ana 3", "Dan 1")
    expect(page.locator("[data-timer=toggle]")).to_have_attribute("aria-pressed", "true")


def test_neither_a_tied_election_nor_a_silent_day_blocks_the_evening(server, new_device):
    page = new_device(server.url)
    roles = {"Ana": "werewolf"} | dict.fromkeys(("Ben", "Cleo", "Dan", "Eve"), "villager")
    master = Console(page, *deal(server.url, roles, options={"votes": {"canBeSkipped": True}}))
    standing = page.locator("[data-accuse]:visible")
    master.foresees("If nobody votes").move("[data-lot]").reads("is drawn by lot").undo()
    master.accuse("Ben", "Ana").accuse("Cleo", "Dan").foresees("An election needs one winner.")
    check_screen(page, "console-tied-election")
    master.press("Hold a run-off").foresees("If nobody votes")
    page.reload()
    expect(standing).to_have_text(["Ben", "Cleo"])
    check_fit(page, "console-run-off")
    with page.expect_request("**/games/*/play") as drawn:
        master.move("[data-lot]")
    assert len(drawn.value.post_data_json["votes"]) == 2
    expect(master.script).to_contain_text(re.compile("(Ben|Cleo) is drawn by lot"))
    master.undo().press("Back to the first round").foresees("Ben 1", "Cleo 1")
    expect(standing).to_have_count(5)
    master.press("Hold a run-off").accuse("Cleo", "Ana").confirm().reads("Cleo becomes sheriff.")

    master.pick("Eve").confirm().at("The village votes")
    expect(page.locator("[data-confirm]")).to_have_text("Nobody votes")
    master.confirm().at("The werewolves").reads("The vote names nobody.", "Night falls.")


@pytest.mark.parametrize("size", [PHONE, {"width": 320, "height": 640}, DESKTOP], ids=lambda size: size["width"])
def test_long_names_stay_whole(server, new_device, size):
    page = new_device(server.url, size=size, locale="fr-FR")
    master = Console(page, *deal(server.url, dict.fromkeys(LONG_NAMES, "villager") | {"Loup": "werewolf"}))
    master.accuse("Alexandre B", "Ana").accuse("Maximilienne de la Tour", "Loup").accuse("Alexandre M", "Mohammed")
    master.accuse("Christopher")
    expect(master.named("[data-voter]", "Mohammed").locator("small")).to_have_text("→ Alexandre M")
    check_names(page, f"console-names-{size['width']}")
    master.confirm()
    check_names(page, f"console-tiles-{size['width']}")


def test_forty_players_in_french(server, new_device):
    roles = {f"Joueur {seat}": "werewolf" if seat < 6 else "villager" for seat in range(39)} | {"W" * 30: "seer"}
    page = new_device(server.url, locale="fr-FR")
    master = Console(page, *deal(server.url, roles))
    master.at("L’élection du maire").accuse("W" * 30).foresees("devient maire")
    check_fit(page, "console-forty")
    master.confirm().at("Voyante").press("La table")
    check_screen(page, "console-table")


def test_a_desktop_keeps_the_table_and_the_log_in_sight(server, new_device):
    page = new_device(server.url, size=DESKTOP)
    page.context.add_cookies([{"name": "theme", "value": "light", "url": server.url}])
    master = Console(page, *deal(server.url, TEN | {f"Guest {number}": "villager" for number in range(20)}))
    master.accuse("Gus").confirm().pick("Ana", "Ben").foresees("fall in love")
    expect(page.locator("#log").get_by_text("Gus becomes sheriff.")).to_be_in_viewport()
    check_fit(page, "console-desktop")


def test_somebody_elses_game_says_so(server, new_device):
    (token, _), (_, other_game) = deal(server.url, FIVE), deal(server.url, FIVE)
    Console(new_device(server.url, expected_errors=("401",)), token, other_game).at("This game isn’t yours")
