"""Chrome's command line. Playwright's own is made for testing and switches protections off, so none of it is used.

Chrome heeds only the last of two flags of one name, and shows a warning bar for those that it thinks unsafe.
"""

import json
import os

# For services with no switch. Chrome refuses this port before it opens a socket.
_NOWHERE = "https://127.0.0.1:1"

_QUIET = (
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-edgeupdater",
    "--disable-field-trial-config",
    "--disable-sync",
    "--disable-updater-scheduler",
    "--metrics-recording-only",
    "--no-pings",
    f"--autofill-server-url={_NOWHERE}",  # It would be sent a signature of every form that is opened.
    f"--gcm-checkin-url={_NOWHERE}",
    # Chrome asks Google who is signed in. --gaia-url would stop that too, but brings the warning bar.
    "--gaia-config-contents=" + json.dumps({"urls": {"list_accounts_url": {"url": _NOWHERE}}}, separators=(",", ":")),
)
_QUIET_FEATURES = (
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "msEdgeUpdateLaunchServicesPreferredVersion",
    "msForceBrowserSignIn",
)
# These also stop the lists of dangerous sites and revoked certificates from being fetched.
_WITHOUT_SAFE_BROWSING = (
    "--disable-background-networking",
    "--disable-component-update",
    f"--component-updater=url-source={_NOWHERE}",
)
_PLAIN_START = (
    "--disable-background-mode",
    "--disable-infobars",  # Only Chrome for Testing heeds it, by not saying what it is.
    "--disable-search-engine-choice-screen",
    "--disable-stack-profiler",
    "--hide-crash-restore-bubble",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-service-autorun",
    "--optimization-guide-performance-class=8",  # Spares a benchmark of the machine.
    # Without these two, Chrome and Edge may start themselves anew on Windows, as a process that is not ours.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
)
# Chrome would load these parts of its own window as web pages, which nearly doubles the work of starting.
_COSTLY_FEATURES = (
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
)
_DRIVEN = (
    "--remote-debugging-pipe",
    "--allow-pre-commit-input",
    "--disable-back-forward-cache",  # A page that came back from it would not pass the gate.
    "--disable-extensions",  # They can read what is typed, and send it where the gate does not see.
    "--disable-hang-monitor",  # The assistant ends a hung page itself.
    "--disable-dev-shm-usage",  # A container's is too small.
    "--enable-features=CDPScreenshotNewSurface",
    "--force-color-profile=srgb",
    # A task goes on while the window is behind the chat.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
)
# Each of these trips Playwright up, and none protects the user.
_DRIVEN_FEATURES = (
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
)
HEADLESS = (
    "--headless",
    "--hide-scrollbars",
    "--mute-audio",
    # Pages are told that there is a mouse.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)


def chrome_flags(*, driven: bool, safe_browsing: bool) -> list[str]:
    flags = [*_QUIET, *_PLAIN_START]
    features_off = [*_QUIET_FEATURES, *_COSTLY_FEATURES]
    if not safe_browsing:
        flags += _WITHOUT_SAFE_BROWSING
    if driven:
        flags += _DRIVEN
        features_off += _DRIVEN_FEATURES
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chrome will not start sandboxed as root.
    return [*flags, f"--disable-features={','.join(features_off)}"]
