import pytest

from assistant.paths import Profile


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("go to example.test", "in quotes"),
        ("run go to example.test", "in quotes"),
        ("memory import my details.txt", "in quotes"),
        ("--profile work memory list", "before the options: assistant memory"),
        ("forget 7d54c4", "`assistant memory forget`"),
        ("version", "--version"),
        ("settings", "config.toml"),
    ],
)
def test_a_slip_is_answered_with_what_to_type(command, typed, advice):
    done = command(*typed.split())
    assert done.returncode == 2
    assert advice in done.stderr


def test_a_profile_may_bear_the_name_of_a_command(command):
    assert "The chat needs a terminal" in command("--profile", "demo").stderr


@pytest.mark.parametrize("topic", [[], ["memory"]])
def test_help_is_a_word_too_and_cuts_no_summary_short(command, topic):
    shown = command("help", *topic).stdout
    assert shown == command(*topic, "--help").stdout
    assert "..." not in shown.partition("Commands:")[2]


def test_a_mistyped_profile_is_queried(command):
    Profile.open("work")
    assert "Did you mean" not in command("memory", "list", "--profile", "Work").stderr
    assert "Did you mean 'work'?" in command("memory", "list", "--profile", "wrok").stderr


def test_a_review_that_nobody_could_be_asked_says_why(command, site):
    page = site.page('<form method="post"><input aria-label="Note" name="note"><button>Send</button></form>')
    done = command("run", "type hello into Note and click Send", "--url", page, "--headless", "--model", "none")
    assert "no terminal on which to ask you. --approve always" in done.stderr


@pytest.mark.parametrize(("more", "is_lost"), [("", True), (" and click Send", False)])
def test_a_run_that_ends_on_an_unsent_form_says_that_it_is_gone(command, site, more, is_lost):
    page = site.page('<form method="post"><input aria-label="Note" name="note"><button>Send</button></form>')
    flags = "--url", page, "--headless", "--model", "none", "--approve", "always"
    assert ("is gone now" in command("run", f"type hello into Note{more}", *flags).stderr) == is_lost


@pytest.mark.parametrize(
    ("variable", "wanted"),
    [
        ("HEADLESS", "true or false"),
        ("SEARCH_ENGINE", "address with {query}"),
        ("MAX_STEPS", "must be a valid integer."),
    ],
)
def test_a_bad_setting_is_explained_in_plain_words(command, monkeypatch, variable, wanted):
    monkeypatch.setenv(f"ASSISTANT_{variable}", "maybe")
    assert wanted in command("run", "go back").stderr
