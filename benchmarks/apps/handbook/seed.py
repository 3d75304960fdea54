import os
from pathlib import Path

from flask import g
from moin.app import before_wiki, create_app
from moin.items import Item
from moin.storage.middleware.protecting import ProtectingMiddleware
from moin.user import User, create_user

# Author, page, tags and text. A page that is named again gets a new revision.
REVISIONS = [
    ("marek", "Expenses", ["money"], "Hand in receipts within 30 days.\n\nMileage is paid at 42p a mile."),
    ("ines", "Holidays", ["people"], "Everyone has 27 days a year.\n\nUp to 4 days may be carried over."),
    ("ines", "Sick leave", [], "Ring the studio before ten.\n\nA doctor's note is needed after a week."),
    ("marek", "Meeting room", ["building"], "The room seats 8 people.\n\nBook it on the sheet by the door."),
    ("ada", "Kitchen", ["building"], " * Label your food\n * Run the dishwasher at five\n * Milk comes on Tuesdays"),
    ("marek", "Locking up", ["building"], "Close the skylights.\n\nIf the alarm fails, ring Bastion on 01632 960482."),
    ("marek", "Parking", ["building"], "Our spaces are 11 to 14.\n\nVisitors need a permit from reception."),
    ("ada", "Pritners", ["equipment"], "The plotter takes A0 rolls.\n\nToner is in the grey cupboard."),
    ("ines", "Fax machine", ["equipment"], "Dial 9 first, and feed the pages face down."),
    ("ines", "First aid", ["people"], "The kit is under the stairs.\n\nOur first aider is Priya."),
    ("ada", "Suppliers", ["money"], "Paper comes from Ashdown Mill.\n\nModels are cut by Kerf and Co."),
    ("tobias", "Suppliers", ["money"], "Paper comes from Ashdown Mill.\n\nModels are cut by Fine Line Laser."),
    ("tobias", "Parking", ["building"], "asdf testing testing"),
]
LINKS = "\n".join(f" * [[{name}]]" for name in sorted({name for _, name, _, _ in REVISIONS}))
REVISIONS.append(("ada", "Home", [], f"How we do things at Larch Studio.\n\n{LINKS}"))

app = create_app(str(Path("wikiconfig.py").resolve()))
with app.test_request_context():
    before_wiki()
    for author in sorted({author for author, *_ in REVISIONS}):
        create_user(author, os.environ["PASSWORD"], f"{author}@example.org")
    for author, name, tags, text in REVISIONS:
        g.user = User(auth_username=author, trusted=True)
        g.storage = ProtectingMiddleware(app.storage, g.user, app.cfg.acl_mapping)
        kind = {"itemtype": "default", "contenttype": "text/x.moin.wiki;charset=utf-8"}
        meta = {"name": [name], "tags": tags, "summary": "", **kind}
        item = Item.create(name, **kind)
        item.modify({**item.meta_filter(dict(item.meta)), **meta}, text.replace("\n", "\r\n"))
