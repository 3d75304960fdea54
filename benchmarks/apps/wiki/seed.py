import os

from django.contrib.auth.models import User
from django.utils.text import slugify
from wiki.models import URLPath

CHARGES = """\
| Room | Seats | Per hour |
|---|---|---|
| Main hall | 120 | £18.00 |
| Committee room | 14 | £7.50 |
| Kitchen | 4 | £5.25 |
"""
PAGES = {
    "Opening hours": "The hall opens at 8 am and closes at 9 pm. It is shut on bank holidays.",
    "Hire charges": CHARGES,
    "Bins": "General waste is collected on Mondays.\n\nRecycling is collected on Thursdays.",
    "Heating": "The thermostat is in the porch. Turn it down to 12 degrees when you leave.",
    "Vegetable beds": "The two beds by the fence belong to the gardening club.",
    "Jumble sale": "The sale was held last May and raised £312.",
}

ada = User.objects.create_user("ada", "ada@example.org", os.environ["PASSWORD"])
links = "\n".join(f"- [{title}](/{slugify(title)}/)" for title in PAGES)
root = URLPath.create_root(title="Village hall", content=f"The handbook of the hall's volunteers.\n\n{links}")
for title, content in PAGES.items():
    URLPath.create_urlpath(root, slugify(title), title=title, content=content, article_kwargs={"owner": ada})
