from textual.app import App

from assistant.models import hub
from assistant.ui.status import StatusLine


async def test_a_model_is_named_for_as_long_as_it_loads(tmp_path):
    (model := tmp_path / "tiny-embedder").mkdir()
    async with App().run_test() as pilot:
        await pilot.app.mount(status := StatusLine())
        with hub.loading(str(model), files=()):
            while "loading tiny-embedder…" not in status.render().plain:
                await pilot.pause(0.05)
        while "loading" in status.render().plain:
            await pilot.pause(0.05)
        assert "no page" in status.render().plain
