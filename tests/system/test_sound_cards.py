"""Which sound card is chosen, and what the doctor says of it."""

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.sound.outputs import find_outputs
from tests.cli.test_doctor import SETTINGS
from tests.system.pi import FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_APPLIANCE", str(tmp_path))
    monkeypatch.delenv("DISPLAY", raising=False)
    return FakePi(tmp_path)


def said(pi, settings=""):
    pi.write("data/settings.toml", f"{SETTINGS}[sound]\n{settings}")
    output = CliRunner().invoke(main, ["doctor", "--data", str(pi.root / "data"), "--lang", "en"]).output
    return "\n".join(line for line in output.splitlines() if " Sound: " in line)


def test_a_fitted_speaker_comes_before_the_pis_own_outputs(pi):
    for number, name in enumerate(("vc4hdmi0", "Headphones", "MAX98357A")):
        pi.sound_card(number, name)
    pi.sound_card(3, "Webcam", usb=True, direction="c")
    pi.sound_card(10, "UACDemoV10", usb=True)
    found = [output.card for output in find_outputs("auto", pi.root)]
    assert found == ["UACDemoV10", "MAX98357A", "Headphones", "vc4hdmi0"]
    assert [output.alsa_name for output in find_outputs("vc4hdmi0", pi.root)] == ["sysdefault:CARD=vc4hdmi0"]


def test_the_doctor_says_where_the_sound_goes(pi):
    assert said(pi).startswith("- Sound: There is no sound device")
    pi.sound_card(0, "vc4hdmi0")
    pi.sound_card(1, "vc4hdmi1")
    assert said(pi).startswith("- Sound: No USB or I2S speaker was found. Sound goes to vc4hdmi0, vc4hdmi1,")
    assert said(pi, 'card = "vc4hdmi1"') == "✓ Sound: Sound is played through the card vc4hdmi1."
    assert said(pi, 'card = "UACDemoV10"').startswith("✗ Sound: There is no sound card UACDemoV10.")
    pi.sound_card(2, "UACDemoV10", usb=True)
    assert said(pi) == "✓ Sound: Sound is played through the card UACDemoV10."
    assert said(pi, "mute = true").endswith("muted in the menu.")


def test_the_doctor_names_the_group_that_a_card_needs(pi, monkeypatch):
    device = pi.sound_card(0, "UACDemoV10", usb=True)
    monkeypatch.setattr("os.access", lambda path, mode: path != device)  # root may open anything
    assert said(pi).startswith("✗")
    assert "the group audio" in said(pi)
