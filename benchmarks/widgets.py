"""Operate widgets from npm with plain requests and no model, and judge by each widget's own state.

python benchmarks/widgets.py [START OF A WIDGET'S NAME ...]
"""

import asyncio
import subprocess
import sys
import tomllib
from pathlib import Path

from common import CASES, fresh_assistant, serve

FOLDER = CASES / "widgets"
MODULES = FOLDER / "node_modules"
SCRIPTS = {
    "jquery.js": "jquery/dist/jquery.min.js",
    "jquery-ui.js": "jquery-ui/dist/jquery-ui.min.js",
    "select2.js": "select2/dist/js/select2.min.js",
}
BUNDLES = ("widgets.jsx", "fields.jsx", "editors.js", "grids.js")
PAGE = """<!doctype html><meta charset=utf-8><title>Trip</title><link rel=stylesheet href={bundle}.css>
<h1>Plan a trip</h1><form onsubmit="return false" style="width:500px"><p><label>Name <input></label></p><div id=place></div>
<p><label>Notes <input></label></p><button>Send</button></form>"""


def build() -> dict[str, str]:
    """The files of the site."""
    if not MODULES.exists():
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-package-lock", "--silent"], cwd=FOLDER, check=True)
    options = "--bundle --minify --jsx=automatic --log-level=error --outdir=node_modules/.bundle"
    loaders = ("--loader:.png=dataurl", "--loader:.ttf=dataurl")
    subprocess.run([MODULES / ".bin" / "esbuild", *BUNDLES, *options.split(), *loaders], cwd=FOLDER, check=True)
    files = {name: (MODULES / path).read_text(encoding="utf-8") for name, path in SCRIPTS.items()}
    files |= {path.name: path.read_text(encoding="utf-8") for path in (MODULES / ".bundle").iterdir()}
    for bundle in (Path(name).stem for name in BUNDLES):
        scripts = "".join(f"<script src={name}></script>" for name in (*SCRIPTS, f"{bundle}.js"))
        files[bundle] = PAGE.format(bundle=bundle) + scripts
    return files


async def main(only: tuple[str, ...]) -> int:
    suite = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))
    cases = [case for case in suite["case"] if case["widget"].startswith(only or "")]
    passed = false_successes = 0
    with serve(build()) as site:
        async with fresh_assistant() as me:
            for fact in suite["remember"]:
                await me.memory.remember(fact)
            for case in cases:
                result = await me.run(case["request"], site.url(f"{case.get('bundle', 'widgets')}?{case['widget']}"))
                state = await me.page.evaluate("state() ?? ''")
                is_right = state == case["state"] and all(text in result.answer for text in case.get("says", ()))
                if is_right and result.status == ("failed" if case.get("fails") else "done"):
                    passed += 1
                else:
                    false_successes += result.status == "done"
                    answer = result.answer[:400]
                    print(f"{case['widget']}: {case['request']}: holds {state!r}, {result.status}: {answer}")
    print(f"widgets: {passed}/{len(cases)} cases pass, {false_successes} wrongly called done")
    return int(passed < len(cases))


if __name__ == "__main__":
    sys.exit(asyncio.run(main(tuple(sys.argv[1:]))))
