import os
from datetime import UTC, datetime

from django.contrib.auth.models import User
from mezzanine.blog.models import BlogCategory, BlogPost
from mezzanine.conf.models import Setting
from mezzanine.generic.models import ThreadedComment
from mezzanine.pages.models import RichTextPage

DRAFT, PUBLISHED = 1, 2
ada = User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"])
Setting.objects.create(name="SITE_TITLE", value="Plot to Plate")
Setting.objects.create(name="SITE_TAGLINE", value="Cooking from the allotment")
RichTextPage.objects.create(title="Blog", slug="blog", content="<p>Recipes and notes.</p>")
RichTextPage.objects.create(title="About", content="<p>I grow vegetables in Leeds and cook them.</p>")
for month, (title, category, status, text) in enumerate(
    [
        ("Leek and potato soup", "Soups", PUBLISHED, "Sweat three leeks in butter, add stock and simmer."),
        ("Rhubarb crumble", "Baking", PUBLISHED, "Bake for 35 minutes at 190 degrees."),
        ("Seeded rye loaf", "Baking", PUBLISHED, "Leave the dough overnight in a cool place."),
        ("Win a set of jam jars", "News", PUBLISHED, "Leave a comment by Friday to enter."),
        ("Gooseberry chutney", "Preserves", DRAFT, "It keeps for a year in a dark cupboard."),
        ("Nettle broth", "Soups", DRAFT, "Wear gloves, and pick only the tops."),
    ],
    start=2,
):
    date = datetime(2025, month, 12, 9, tzinfo=UTC)
    post = BlogPost.objects.create(user=ada, title=title, status=status, content=f"<p>{text}</p>", publish_date=date)
    post.categories.add(BlogCategory.objects.get_or_create(title=category)[0])
for title, name, text in [
    ("Leek and potato soup", "Ines Duarte", "I added tarragon at the end, and it was lovely."),
    ("Seeded rye loaf", "Marek Novak", "Could I use spelt flour for this?"),
    ("Rhubarb crumble", "Coin Master", "Double your bitcoin in one week!"),
    ("Rhubarb crumble", "Sam Okafor", "The children asked for seconds."),
]:
    ThreadedComment.objects.create(
        content_object=BlogPost.objects.get(title=title),
        site_id=1,
        user_name=name,
        user_email=f"{name.split()[0].lower()}@example.org",
        comment=text,
    )
