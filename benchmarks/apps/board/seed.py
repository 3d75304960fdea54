"""The board of a beekeepers' association. All of it is invented."""

import os
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

from conversations.models import Conversation, Message
from flaskbb import create_app
from flaskbb.extensions import db
from flaskbb.forum.models import Category, Forum, Post, Report, Topic
from flaskbb.management.models import Setting
from flaskbb.user.models import User
from flaskbb.utils.populate import create_user

MEMBERS = {"gwen": "Upper Sallow", "idris": "Fenwick Mill", "noor": "Thornby", "piet": "Larkfield", "dealz4u": None}
FORUMS = {
    "Association": {"Announcements": "News from the committee", "Meetings": "Talks and apiary days"},
    "Beekeeping": {
        "Beginners": "No question is too small",
        "Hive health": "Pests, diseases and feeding",
        "Marketplace": "Kit for sale and wanted",
    },
}
# A topic is its title and then its posts, each as "author: text".
TOPICS = {
    "Announcements": [
        ("Subscriptions for the new season", "ada: It is 28 pounds for adults and 12 for juniors, insurance included."),
        ("Swarm collectors rota", "gwen: April is Idris, May is Noor and June is Piet.", "piet: Fine by me."),
        (
            "Borrowing the extractor",
            "gwen: It lives in the apiary shed. The deposit is 20 pounds.",
            "idris: The handle came back bent again.",
            "gwen: After the repair, the committee has raised the deposit to 35 pounds.",
        ),
    ],
    "Meetings": [
        ("Winter talk on queen rearing", "idris: We meet in the Methodist hall at seven.", "noor: I'll do the teas."),
        ("Apiary tidy-up day", "gwen: Who can come on Saturday, and what can you bring?", "piet: Me, and a strimmer."),
        ("Honey show entries", "noor: Two matching jars for each class.", "gwen: The judging is over. Thanks, all!"),
    ],
    "Beginners": [
        (
            "Which smoker fuel?",
            "piet: Mine goes out after five minutes.",
            "idris: I use old hessian sacks.",
            "noor: Dried lavender stalks burn cool and last an hour.",
        ),
        ("Finding the queen", "piet: Three inspections and no sight of her.", "gwen: If you see eggs, she is there."),
        ("Two cedar supers for sale", "idris: With frames, 30 pounds the pair. Collection only."),
    ],
    "Hive health": [
        ("Oxalic acid timing", "noor: When do you all treat?", "idris: Late December, when there is no brood."),
        ("Wasps robbing a nucleus", "piet: They are in and out all day.", "gwen: Close the entrance to one bee space."),
        ("Fondant or syrup in February?", "noor: My hive feels light.", "ada: Fondant. It is too cold for syrup."),
    ],
    "Marketplace": [
        ("Wanted: a child's bee suit", "noor: For a nine-year-old.", "gwen: I may have one in the loft."),
        ("Bulk order of jars", "gwen: A box of 72 is 26 pounds. Who wants some?", "idris: Two boxes, please."),
        ("CHEAP designer watches", "dealz4u: Best prices on all brands, message me today."),
    ],
}
LETTERS = [
    ("gwen", "Apiary gate", "I changed the padlock on the apiary gate. The new code is 6284."),
    ("idris", "Projector", "Could you bring the projector to the winter talk?"),
    ("piet", "Thank you", "The colony you helped me move has settled in well."),
]


def add_topic(forum, users, day, title, *posts):
    topic = Topic(title=title)
    for number, line in enumerate(posts):
        author, text = line.split(": ", 1)
        post = Post(content=text)
        if number:
            post.save(users[author], topic)
        else:
            topic.save(users[author], forum, post)
            topic.date_created = day
        post.date_created = topic.last_updated = forum.last_post_created = day + timedelta(hours=5 * number)
    return topic


with create_app(str(Path("flaskbb.cfg").resolve())).test_request_context():
    Setting.update({"project_title": "Sallow Vale Beekeepers", "project_subtitle": "The members' board"})
    for welcome in db.session.scalars(db.select(Category)).all():
        welcome.delete()
    users = {"ada": db.session.scalars(db.select(User)).one()}
    users["ada"].location = "Nether Sallow"
    for name, location in MEMBERS.items():
        users[name] = create_user(name, os.environ["PASSWORD"], f"{name}@example.org", "member")
        users[name].location = location
    users["idris"].notes = "I keep Buckfast bees behind the old mill."
    day = datetime.now(UTC) - timedelta(days=50)
    for user in users.values():
        user.date_joined = day - timedelta(days=400 // user.id)
    topics = {}
    for position, (heading, forums) in enumerate(FORUMS.items(), 1):
        category = Category(title=heading, position=position).save()
        for place, (title, description) in enumerate(forums.items(), 1):
            forum = Forum(title=title, description=description, position=place, category_id=category.id).save()
            for thread in TOPICS[title]:
                day += timedelta(days=3)
                topics[thread[0]] = add_topic(forum, users, day, *thread)
    Report(reason="This is spam.").save(topics["CHEAP designer watches"].first_post, users["noor"])
    for sender, subject, text in LETTERS:
        shared = {"subject": subject, "shared_id": uuid.uuid4(), "from_user_id": users[sender].id, "to_user_id": 1}
        for owner in ("ada", sender):
            Conversation(user_id=users[owner].id, **shared).save(Message(message=text, user_id=users[sender].id))
    db.session.commit()
