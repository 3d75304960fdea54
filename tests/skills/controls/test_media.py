import base64
import io
import wave

import pytest


@pytest.fixture
def page(site):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 4000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 4000 * 100)
    return site.page(f'<video id=v controls src="data:audio/wav;base64,{base64.b64encode(sound.getvalue()).decode()}">')


async def test_a_player_obeys(me, page):
    await me.run(f"Go to {page}")
    for request, state in [
        ("Play the video", "!v.paused"),
        ("Pause", "v.paused"),
        ("Mute it", "v.muted"),
        ("Unmute", "!v.muted"),
        ("Skip to 1:10", "v.currentTime == 70"),
        ("Go back 30 seconds", "v.currentTime == 40"),
        ("Play it at 1.5x", "v.playbackRate == 1.5"),
        ("Go full screen", "document.fullscreenElement == v"),
        ("Exit full screen", "!document.fullscreenElement"),
    ]:
        result = await me.run(request)
        assert (result.status, await me.page.evaluate(state)) == ("done", True), result.answer


async def test_a_time_past_the_end_is_refused(me, page):
    assert "only 1:40 long" in (await me.run("Skip to 5 minutes", page)).answer


async def test_a_video_that_cannot_play_is_not_called_playing(me, site):
    assert (await me.run("Play", site.page("<video controls src=/broken.mp4>"))).status == "failed"
