"""Operate widgets from npm with plain requests and no model, and judge by each widget's own state.

python benchmarks/widgets.py [START OF A WIDGET'S NAME ...]
"""

import asyncio
import subprocess
import sys
import tomllib

from common import CASES, fresh_assistant, serve

FOLDER = CASES / "widgets"
MODULES = FOLDER / "node_modules"
SCRIPTS = {
    "jquery.js": "jquery/dist/jquery.min.js",
    "jquery-ui.js": "jquery-ui/dist/jquery-ui.min.js",
    "select2.js": "select2/dist/js/select2.min.js",
    "widgets.js": ".bundle/widgets.js",
}
PAGE = """<!doctype html><title>Trip</title><link rel=stylesheet href=widgets.css><h1>Plan a trip</h1>
<form onsubmit="return false" style="width:500px"><p><label>Name <input></label></p><div id=place></div>
<p><label>Notes <input></label></p><button>Send</button></form>"""


def build() -> dict[str, str]:
    """The files of the site."""
    if not MODULES.exists():
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-package-lock", "--silent"], cwd=FOLDER, check=True)
    options = "--bundle --minify --jsx=automatic --loader:.png=dataurl --log-level=error --outdir=node_modules/.bundle"
    subprocess.run([MODULES / ".bin" / "esbuild", "widgets.jsx", *options.split()], cwd=FOLDER, check=True)
    paths = SCRIPTS | {"widgets.css": ".bundle/widgets.css"}
    files = {name: (MODULES / path).read_text(encoding="utf-8") for name, path in paths.items()}
    return files | {"page": PAGE + "".join(f"<script src={name}></script>" for name in SCRIPTS)}


async def main(only: tuple[str, ...]) -> int:
    suite = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))
    cases = [case for case in suite["case"] if case["widget"].startswith(only or "")]
    passed = false_successes = 0
    with serve(build()) as site:
        async with fresh_assistant() as me:
            for case in cases:
                result = await me.run(case["request"], site.url(f"page?{case['widget']}"))
                state = await me.page.evaluate("state() ?? ''")
                if state == case["state"] and result.status == ("failed" if case.get("fails") else "done"):
                    passed += 1
                else:
                    false_successes += result.status == "done"
                    print(f"{case['widget']}: {case['request']}: holds {state!r}, {result.status}: {result.answer}")
    print(f"widgets: {passed}/{len(cases)} cases pass, {false_successes} wrongly called done")
    return int(passed < len(cases))


if __name__ == "__main__":
    sys.exit(asyncio.run(main(tuple(sys.argv[1:]))))
