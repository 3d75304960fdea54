import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import git
from werkzeug.security import generate_password_hash

FAMILY = {"ada": "Ada Byron", "tomas": "Tomas Reyes", "nell": "Nell Byron", "idris": "Idris Byron"}
# Name, author and text.
PAGES = [
    (
        "Home",
        "ada",
        """Everything about 14 Larch Road that we keep forgetting.

- [[Shopping List]]
- [[Weekend Jobs]]
- [[Tradespeople]]
- [[Network]]
- [[Insurance]]
- [[Bins]]

Recipes and the rest are in the page index.""",
    ),
    (
        "Shopping List",
        "nell",
        """## Groceries

- Oat milk
- Basmati rice
- Tinned tomatoes

## Hardware shop

- Masking tape
- Picture hooks""",
    ),
    (
        "Weekend Jobs",
        "tomas",
        """- [x] Bleed the radiators
- [ ] Clear the gutters
- [ ] Clear out the shed
- [ ] Descale the kettle
- [ ] Oil the side gate""",
    ),
    (
        "Tradespeople",
        "ada",
        """| Trade | Name | Phone |
| --- | --- | --- |
| Plumber | Morag Sinclair | 07700 900118 |
| Electrician | Dev Chauhan | 07700 900342 |
| Roofer | Pete Lanyon | 07700 900567 |
| Window cleaner | Kasia Wolak | 07700 900731 |""",
    ),
    (
        "Network",
        "idris",
        """The router is in the cupboard under the stairs. Give it three minutes after a restart.

## Wi-Fi

| Network | For | Password |
| --- | --- | --- |
| Larch | Family | copper-heron-58 |
| Larch-Guest | Visitors | teapot-meadow-26 |

## Printer

It only joins the family network.""",
    ),
    (
        "Insurance",
        "tomas",
        """## House

Northgate Mutual, policy NM-408215. It renews on 3 September 2031. The excess is £250.

## Car

Fenwick Direct, policy FD-771934. It renews on 18 April 2031. The excess is £400.

## Dog

Pawsure, policy PS-120577. It renews on 27 June 2031. The excess is £95.""",
    ),
    ("Bins", "ada", "Rubbish goes out on Tuesday night, and recycling on every other Thursday."),
    ("Boiler", "ada", "It is in the loft. The pressure should be 1.2 bar when cold.\n\nIt is serviced each October."),
    ("Vegetable Patch", "nell", "Four raised beds behind the shed. Move the potatoes on by one bed each year."),
    ("Car Stuff", "tomas", "Tyres take 33 psi at the front and 30 at the back."),
    ("Old Broadband", "idris", "The Skylark contract has ended, and their router has been posted back."),
    ("Recipes/Lentil Soup", "nell", "Soften an onion, add 250 g red lentils and a litre of stock. Simmer until soft."),
    ("Recipes/Flapjacks", "idris", "Melt 200 g butter with 150 g syrup, stir in 350 g oats and bake for 25 minutes."),
]
# Page, author, message, old text and new text.
EDITS = [
    ("Bins", "idris", "Say where they go", "Thursday.", "Thursday.\n\nLeave them by the lamp post."),
    ("Bins", "tomas", "New collection day", "Tuesday", "Monday"),
    ("Boiler", "nell", "Correct the pressure", "1.2 bar", "1.5 bar"),
]


def write_pages():
    folder = Path(os.environ["REPOSITORY"])
    repository = git.Repo.init(folder)
    changes = [(name, who, f"Start {name}", "", f"# {Path(name).name}\n\n{text}\n") for name, who, text in PAGES]
    for days_ago, (name, who, message, old, new) in zip(range(60, 0, -3), changes + EDITS, strict=False):
        path = folder / f"{name.lower()}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(path.read_text("utf-8").replace(old, new) if old else new, "utf-8")
        author, when = git.Actor(FAMILY[who], f"{who}@example.org"), datetime.now(UTC) - timedelta(days_ago)
        repository.index.add([path])
        repository.index.commit(message, author=author, committer=author, author_date=when, commit_date=when)


def add_users():
    from otterwiki.server import User, app, db  # It needs the repository to be there.

    now = datetime.now(UTC)
    with app.app_context():
        for login, name in FAMILY.items():
            user = User(name=name, email=f"{login}@example.org", first_seen=now, last_seen=now)
            user.password_hash = generate_password_hash(os.environ["PASSWORD"])
            user.is_approved, user.email_confirmed, user.is_admin = True, True, login == "ada"
            db.session.add(user)
        db.session.commit()


write_pages()
add_users()
