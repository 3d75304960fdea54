import json

import pytest


def test_a_guide_is_validated_from_its_site_or_a_file(command, practice, tmp_path):
    assert "A valid guide" in command("guide", "validate", practice.url).stdout
    (file := tmp_path / "agents.json").write_text('{"agentsJson": "0.1.0"}')
    refused = command("guide", "validate", str(file))
    assert refused.returncode != 0
    assert "OpenAPI" in refused.output


def test_saving_never_overwrites_a_file(command, practice, tmp_path):
    (file := tmp_path / "mine.json").write_text("mine")
    assert "exists already" in command("guide", "draft", practice.url, "--save", str(file)).output
    assert file.read_text() == "mine"


@pytest.mark.slow
def test_a_draft_is_valid_and_its_selectors_run_in_an_action_file(command, practice, tmp_path):
    draft, actions = tmp_path / "agents.json", tmp_path / "actions.json"
    command("guide", "draft", f"{practice.url}/books", "--save", str(draft), "--headless")
    assert command("guide", "validate", str(draft)).returncode == 0
    selector = json.loads(draft.read_text())["pages"]["/books"]["uiInteractions"]["sortBySelect"]["selector"]
    steps = [{"action": "select", "selector": selector, "value": "best"}]
    actions.write_text(json.dumps({"baseUrl": f"{practice.url}/books", "actions": steps}))
    done = command("guide", "run", str(actions), "--headless", "--json")
    assert json.loads(done.stdout)["status"] == "done"
    assert "best" in [each.values.get("sort") for each in practice.received]
