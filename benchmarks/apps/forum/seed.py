"""The forum's members, topics and posts."""

import os

from django.contrib.auth.models import User
from machina.apps.forum.models import Forum
from machina.apps.forum_conversation.forum_polls.models import TopicPoll
from machina.apps.forum_conversation.models import Post, Topic

FORUMS = {
    ("Rides", "Club runs and days out"): {
        "Sunday ride to Otley": [
            ("sam", "We leave from the Corn Exchange at 9:15. It is about 35 miles, with one café stop."),
            ("ines", "Count me in. I will bring a spare pump."),
        ],
        "Towpath closed at Kirkstall": [
            ("tom", "They are resurfacing it. The diversion is along the main road."),
            ("priya", "The sign at the lock says that it reopens in October."),
        ],
        "Coast to coast next summer": [
            ("priya", "Three days, Morecambe to Bridlington. I will post details here as I have them."),
        ],
    },
    ("Workshop", "Repairs and advice"): {
        "Squeaky disc brakes": [
            ("tom", "They howl whenever it rains. Any ideas?"),
            ("sam", "Clean the rotors first, then sand the pads lightly."),
        ],
        "Who can true a wheel?": [
            ("ines", "My back wheel has a wobble. Can anyone recommend a shop?"),
            ("tom", "Try Hartley Cycles on Canal Road. They did mine in a day."),
        ],
    },
    ("Buy and sell", "Bikes, parts and kit"): {
        "Pannier rack for sale": [("ada", "Black aluminium rack, hardly used. Asking £20, collection only.")],
        "Wanted: child seat": [("ada", "Does anyone have a rear child seat that they no longer need?")],
        "Turbo trainer for sale": [("sam", "Magnetic, folds flat, comes with a riser block. £65.")],
    },
    ("Club matters", "Membership, meetings and socials"): {
        "Subscriptions are due": [("ines", "It is £24 for the year. Please pay by the end of March.")],
        "New jersey colour": [("priya", "We are ordering new jerseys. Please vote for a colour.")],
    },
}

users = {name: User.objects.create_user(name, f"{name}@example.org") for name in ["sam", "ines", "tom", "priya"]}
users["ada"] = User.objects.create_user("ada", "ada@example.org", os.environ["PASSWORD"])
for (name, description), topics in FORUMS.items():
    forum = Forum.objects.create(name=name, description=description, type=Forum.FORUM_POST)
    for subject, posts in topics.items():
        starter = users[posts[0][0]]
        topic = Topic.objects.create(
            forum=forum, subject=subject, poster=starter, type=Topic.TOPIC_POST, status=Topic.TOPIC_UNLOCKED
        )
        for poster, content in posts:
            heading = f"Re: {subject}" if topic.posts.exists() else subject
            Post.objects.create(topic=topic, poster=users[poster], subject=heading, content=content)

poll = TopicPoll.objects.create(topic=Topic.objects.get(subject="New jersey colour"), question="Which colour?")
for colour, voters in {"Navy": ["sam", "tom"], "Orange": ["ines"], "Green": []}.items():
    option = poll.options.create(text=colour)
    for voter in voters:
        option.votes.create(voter=users[voter])
