"""The browser folder of a private conversation, which lasts only as long as its browser."""

import shutil
import uuid
from contextlib import AsyncExitStack, suppress

from filelock import FileLock

from assistant.paths import Profile
from assistant.settings import Settings

LOCK = "assistant.lock"


def in_a_throwaway_folder(settings: Settings, profile: Profile, closing: AsyncExitStack) -> Settings:
    """Settings for a browser that has none of the user's cookies, and whose folder `closing` deletes."""
    folder = profile.browser / f"throwaway-{uuid.uuid4().hex[:12]}"
    closing.callback(shutil.rmtree, folder, ignore_errors=True)
    return settings.model_copy(update={"attach": None, "browser_folder": folder})


def sweep_throwaways(profile: Profile) -> None:
    """Delete those that an assistant left behind when it was killed. One that is in use is locked."""
    for lock in profile.browser.glob(f"throwaway-*/{LOCK}"):
        with suppress(OSError):  # Which a lock's `Timeout` is, too.
            with FileLock(lock, timeout=0):
                pass
            shutil.rmtree(lock.parent)
