"""What the big screen is sent, and how a TV gets in."""

import asyncio
import io
import json
import random
import wave

import aiohttp
import pytest
import zxingcpp

from companion.core import Refusal
from companion.games.eco.rules.actions import Bid, Correct, Fund, Offer
from companion.games.kabu.rules.actions import Trade
from companion.kiosk.board.narration import narrate
from companion.kiosk.board.timeline import OVERRUN_SECONDS, Timeline
from companion.phone.big_screen import admission
from companion.phone.big_screen.admission import Admission
from companion.phone.big_screen.media import Sources
from companion.phone.big_screen.show import Show
from companion.phone.big_screen.state import big_for
from companion.sound.tunes import compose
from companion.sound.wav import tune_file
from companion.table.commands import AdmitScreen, AskToShow, Claim, RenewKey, Undo
from companion.table.telling import story
from companion.text import Words
from tests.helpers import answer, chance, open_table, play_on, random_action, start
from tests.kiosk.driver import FakeServices
from tests.kiosk.stops import at
from tests.phone.helpers import Client, act, clients, connect, in_thread, served, state_of, token

TICK = 0.05


class Kiosk:
    """Notes when the kiosk's own timeline starts each moment and sound."""

    now = 0.0

    def __init__(self):
        self.timeline = Timeline(lambda: self.now, self)

    def play(self, cue, steps):
        self.sounds.append((self.now, cue, steps))

    def hush(self):
        pass

    def watch(self, old, play):
        self.now, self.sounds, self.moments, self.suspense = 0.0, [], {}, 0.0
        narrate(self.timeline, old, play)
        while self.now < 2 or self.timeline.moment:
            self.timeline.tick()
            if self.timeline.moment and not self.timeline.tumble:
                self.moments.setdefault(id(self.timeline.moment), self.now)
            self.now = round(self.now + TICK, 2)
            self.suspense = self.now if self.timeline.holds_prompt else self.suspense


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_moments_and_sounds_come_when_the_kiosks_do(table, game):
    rng, kiosk, play, cues = random.Random(3), Kiosk(), start(table, game, 3), set()
    show = Show(play)
    while not play.over:
        old, by_app = play, play.head.prompt.kind == "roll" and rng.random() < 0.5
        play = chance(table) if by_app else answer(table, random_action(play.game, play.head.state, rng))
        kiosk.watch(old, play)
        show.follow(play)
        script = show.script(Words("en", play.setup.players))
        near = pytest.approx([each.start for each in (*script.moments, *script.sounds)], abs=2 * TICK)
        assert [*kiosk.moments.values(), *(at for at, *_ in kiosk.sounds)] == near
        assert [each[1:] for each in kiosk.sounds] == [(each.cue, each.steps) for each in script.sounds]
        assert kiosk.suspense == pytest.approx(script.suspense, abs=2 * TICK)
        cues |= {each.cue for each in script.sounds}
    assert cues > {"die", "card", "money", "win"}


@in_thread
async def test_the_finale_waits_for_as_long_as_the_kiosk_holds_it_back(table):
    start(table, "kabu")
    play_on(table, random.Random(3))
    last = table.snapshot.play.head.actions
    table.do(Undo())
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            screen = await big_client(session, site, token(None))

            async def moments():
                await screen.until("state")
                return screen.state["big"]["script"]["moments"]

            *_, finale = story.latest(answer(table, *last))
            dividends, count = await moments()
            assert count["start"] == dividends["seconds"] == 5
            table.hold_moments((finale,))
            dividends, count = await moments()
            assert count["start"] == dividends["seconds"] > 5 + OVERRUN_SECONDS
            assert screen.state["big"]["script"]["suspense"] > count["start"]
            table.hold_moments(())
            _, count = await moments()
            assert count["start"] == pytest.approx(screen.state["big"]["elapsed"], abs=1)


def test_the_kiosk_says_which_moments_it_has_yet_to_begin(ui):
    start(ui.table, "kabu")
    last = play_on(ui.table, random.Random(3)).head.actions
    ui.table.do(Undo())
    ui.settle()
    *_, finale = story.latest(answer(ui.table, *last))
    ui.wait(1)
    assert ui.table.waiting_moments == (finale,)
    ui.wait(5)
    assert (ui.kiosk.timeline.moment, ui.table.waiting_moments) == (finale, ())


def test_an_undo_ends_a_moment_and_shows_none_again(table):
    show = Show(start(table, "eco"))
    show.follow(answer(table, Fund(("loan", "trend", "image")), Offer((6, 3)), *map(Bid, range(4), range(4))))
    assert big_for(table.snapshot.play, show, "en").script.moments
    show.follow(table.do(Undo()).play)
    big = big_for(table.snapshot.play, show, "en")
    assert (big.script.moments, big.script.sounds, big.news[0].aside) == ([], [], True)


def test_the_result_follows_a_correction_after_the_end(table):
    start(table, "eco")
    last = next(
        seat for seat, each in enumerate(play_on(table, random.Random(1)).view().players) if each.place > 1
    )
    play = answer(table, Correct("ep", 99, last))
    finale = big_for(play, Show(play), "en").finale
    assert (finale.totals[0].seat, finale.told.title) == (last, f"{play.setup.players[last]} wins")


async def big_client(session, site, token):
    client = Client(await connect(session, site))
    await client.socket.send_json({"type": "hello", "token": token, "view": "table"})
    await client.until("state")
    return client


@in_thread
async def test_it_is_a_watcher_even_with_a_seats_token_and_a_hidden_trade_sends_it_nothing(table):
    start(table, "kabu", hidden=True)
    table.do(Claim(seat := 0, token(0)))
    play_on(table, random.Random(1), at("trade"))
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            screen = await big_client(session, site, token(seat))
            assert (screen.state["seat"], screen.state["own"], screen.state["big"]["scores"]) == (None,) * 3
            assert token(seat) not in table.presence.connected
            assert await screen.order("claim", seat=3 - seat) == "The big screen only watches."
            screen.received.clear()
            for stock in ("power", "rail"):
                act(table, token(seat), Trade(seat, stock, 2))
                await screen.catch_up()
            assert [json.loads(each)["type"] for each in screen.received] == ["pong", "pong"]
    assert table.snapshot.seating.phones == {seat: token(seat)}


async def knock(session, site, name="a", **options):
    async with session.post(
        f"http://127.0.0.1:{site.port}/tv", json={"token": name * 22}, **options
    ) as reply:
        return await reply.json() if reply.ok else reply.status


@in_thread
async def test_with_no_kiosk_a_seated_phone_lets_a_tv_in_and_a_watcher_cannot(tmp_path):
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        start(table, "eco")
        async with clients(site, 0, None) as (seated, watcher), aiohttp.ClientSession() as session:
            waiting = await knock(session, site)
            number = waiting["number"]
            assert waiting == {"status": "waiting", "number": number}
            assert not state_of(table, token(None))["requests"]
            assert await watcher.order("admit", request=number, allow=True) == "Pick a seat first."
            assert await knock(session, site) == waiting
            (request,) = state_of(table, token(0))["requests"]
            assert number in request["text"]
            assert await seated.order("admit", request=request["id"], allow=True) is None
            assert await knock(session, site) == {"status": "allowed", "key": table.snapshot.seating.key}
            assert "key" not in await knock(session, site, "b")
            assert await knock(session, site, headers={"Origin": "http://elsewhere.test"}) == 403
            assert await knock(session, site, "") == 400


@in_thread
async def test_asking_is_bounded_and_a_new_code_takes_an_allow_back(table):
    now = [0]
    door = Admission(table, lambda: now[0])

    async def status(token, address="tv"):
        return (await door.answer(token, address)).status

    assert [await status(each, each) for each in "abcd"] == ["waiting"] * 3 + ["busy"]
    first, second, _ = table.snapshot.screens
    start(table, "eco")
    table.do(Claim(0, token(0)))
    with pytest.raises(Refusal, match="not_judge"):  # there is a kiosk
        table.do(AdmitScreen(first, allow=True, phone=token(0)))
    for number, allow in ((first, False), (first, True), (second, True)):
        table.do(AdmitScreen(number, allow))
    assert [await status(each) for each in "abc"] == ["refused", "allowed", "waiting"]
    table.do(RenewKey())
    assert await status("b") == "expired"
    for each in "efg":
        assert await status(each) == "waiting"
        now[0] += admission.SILENT_SECONDS + 1
        await door.review()
        assert not table.snapshot.screens
    assert (await status("h"), await status("i", "another")) == ("busy", "waiting")
    now[0] += admission.MEMORY_SECONDS
    assert await status("h") == "waiting"


def test_the_kiosk_allows_a_tv_before_any_game(ui):
    ui.table.do(AskToShow("4821", asking=True))
    ui.wait(2)
    assert "yours show 4821?" in ui.text
    ui.tap("allow")
    assert ui.table.snapshot.screens == {"4821": True}
    assert "4821" not in ui.text


def test_the_kiosks_code_page_offers_both_ways_in(ui):
    start(ui.table, "eco")
    ui.wait(2)
    ui.tap("join", "big_screen")
    (code,) = zxingcpp.read_barcodes(ui.screenshot())
    assert code.text == f"{FakeServices.join_url}&view=table"
    assert "http://192.168.1.20:8080/tv" in ui.text


@pytest.mark.slow
@in_thread
async def test_its_tunes_are_the_kiosks_own(table):
    with served(table, sources=Sources(tune=tune_file)) as site:
        async with aiohttp.ClientSession() as session:
            file = await (await session.get(site.url("127.0.0.1", "tunes/reveal/3.wav"))).read()
            assert (await session.get(site.url("127.0.0.1", "tunes/polka/3.wav"))).status == 404
            assert (await session.get(f"http://127.0.0.1:{site.port}/tunes/die/0.wav")).status == 403
    with wave.open(io.BytesIO(file)) as sound:
        assert sound.readframes(10**7) == (await asyncio.to_thread(compose))["reveal"].after(3)
