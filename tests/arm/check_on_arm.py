"""What test_arm.py runs on the emulated processor. Each test goes through a different set of C libraries."""

import platform
import random
import sys

import aiohttp
import cv2
import numpy as np
import zxingcpp
from click.testing import CliRunner
from pypdf import PdfReader

import companion
from companion.background.worker_process import WorkerProcess
from companion.cli import main
from companion.sound.synth import RATE
from companion.sound.voice import engines
from tests.camera.helpers import lesson_dice
from tests.camera.render import Die, Scene, render
from tests.helpers import random_action, start
from tests.kiosk.driver import drive
from tests.kiosk.player import tap_action
from tests.phone.helpers import greet, in_thread, secret, served


def test_it_is_the_installed_build_on_arm():
    assert platform.machine() == "aarch64"
    assert companion.__file__.startswith(sys.prefix)


def test_a_game_on_the_kiosk(table, tmp_path):
    rng = random.Random(1)
    with drive(table, tmp_path, "ja") as ui:
        ui.tap("new.eco", "seats.3", "option.guided", "begin")
        seen = set()
        while not (play := ui.play).over:
            if (kind := play.head.prompt.kind) not in seen:
                seen.add(kind)
                ui.assert_inked(kind)
            tap_action(ui, random_action(play.game, play.head.state, rng))
        ui.watch()
        ui.assert_inked("the results")
        assert "の勝ち" in ui.text
        ui.tap("join")
        assert [code.text for code in zxingcpp.read_barcodes(ui.screenshot())] == [ui.kiosk.services.join_url]


@in_thread
async def test_a_phone_rolls_over_the_encrypted_link(table):
    start(table, "kabu")
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            assert "nacl" in await (await session.get(site.url("127.0.0.1"))).text()
            phone = await greet(session, site, secret(0), encrypted=True)
            await phone.until("state")
            assert await phone.order("claim", seat=0) is None
            await phone.catch_up()
            assert await phone.order("roll") is None
    assert table.snapshot.play.head.rolls == 1


def test_a_printed_kit(tmp_path):
    done = CliRunner().invoke(main, ["print", "eco", "--lang", "ja", "-o", str(tmp_path / "kit.pdf")])
    assert done.exit_code == 0, done.output
    assert "エコクレイジー" in PdfReader(tmp_path / "kit.pdf").pages[0].extract_text()


def test_a_camera_photo(tmp_path):
    for die in lesson_dice()[::3]:
        (tmp_path / str(die.face)).mkdir()
        cv2.imwrite(str(tmp_path / str(die.face) / "a.jpg"), render(Scene((die,))))
    cv2.imwrite(photo := str(tmp_path / "thrown.jpg"), render(Scene((Die(9, 380, 180, 100),))))
    done = CliRunner().invoke(main, ["camera", "read", "--teach", str(tmp_path), photo])
    assert done.stdout == f"{photo}\t9\n", done.output


def test_a_spoken_line_in_each_language():
    for lang, line in (("ja", "Benさん、12400円の勝ちです"), ("en", "千恵 wins with twelve points")):
        with WorkerProcess(900) as worker:
            worker.call(engines.load, lang)
            wave = np.frombuffer(worker.call(engines.speak, lang, line), np.int16).astype(float)
        power = abs(np.fft.rfft(wave)) ** 2
        in_speech = power[len(wave) * 100 // RATE : len(wave) * 4000 // RATE].sum() / power.sum()
        assert 1 < len(wave) / RATE < 6 and in_speech > 0.8, lang
