"""Editing keys do the same on every system."""

from types import SimpleNamespace

from assistant.browser import keys


async def test_select_all_is_pressed_with_command_on_a_mac_and_other_keys_stay(me, site, monkeypatch):
    listening = "<input autofocus onkeydown='document.title = [event.ctrlKey, event.metaKey, event.key]'>"
    await me.run(f"Open {site.page(listening)}")
    heard = []
    for system, combination in (("linux", "Ctrl+A"), ("darwin", "Ctrl+A"), ("darwin", "Ctrl+K")):
        monkeypatch.setattr(keys, "sys", SimpleNamespace(platform=system))
        await me.run(f"Press {combination}")
        heard.append(await me.page.title())
    assert heard == ["true,false,a", "false,true,a", "true,false,k"]
