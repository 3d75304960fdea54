import os

import djconfig
from django.contrib.auth.models import User
from djconfig.models import Config
from spirit.category.models import Category
from spirit.comment.forms import CommentForm
from spirit.comment.utils import comment_posted
from spirit.topic.models import Topic
from spirit.topic.private.models import TopicPrivate

Config.objects.update_or_create(key="site_name", defaults={"value": "Wharfedale Walkers"})
djconfig.reload_maybe()
people = {}
for name in ["ada", "ines", "marek", "priya", "sam", "tom"]:
    password = os.environ["PASSWORD"] if name == "ada" else None
    people[name] = User.objects.create_user(name, f"{name}@example.org", password)
    people[name].st.is_verified = True
    people[name].st.save()

TOPICS = {
    ("Club news", "Subscriptions for next year"): [
        ("ines", "The committee has set the fee at 23 pounds for one person, or 38 pounds for a household."),
        ("tom", "Can I still pay by cheque?"),
    ],
    ("Club news", "Summer picnic"): [
        ("priya", "Who is bringing what? I have the rugs."),
        ("ada", "I will bring a lemon cake and paper plates."),
        ("sam", "Sandwiches from me."),
    ],
    ("Walks", "Malham Cove on Sunday"): [
        ("marek", "Seven miles, with one steep climb. We meet at the village hall."),
        ("sam", "The car park there is shut for resurfacing."),
        ("marek", "Good point. We meet at the Shepherd Inn instead."),
    ],
    ("Walks", "Evening stroll along the canal"): [("tom", "Three flat miles on Thursday. Say here if you are coming.")],
    ("Kit", "Boots that leak"): [
        ("sam", "Mine let water in at the toe. Can they be saved?"),
        ("priya", "Try Holroyd's in Otley, who resoled mine in a week."),
        ("tom", "Rub in beeswax while the leather is warm."),
    ],
    ("Kit", "Which map for the Dales?"): [
        ("ines", "Paper or phone?"),
        ("tom", "Paper. It never runs out of battery."),
    ],
    ("Private", "Key to the store"): [("ines", "I have the key, if you need the first aid kit.")],
}
for (place, title), comments in TOPICS.items():
    category = Category.objects.get_or_create(title=place)[0]
    topic = Topic.objects.create(user=people[comments[0][0]], category=category, title=title)
    if category.is_private:
        for user in (topic.user, people["ada"]):
            TopicPrivate.objects.create(user=user, topic=topic)
    for name, text in comments:
        form = CommentForm(user=people[name], topic=topic, data={"comment": text})
        assert form.is_valid(), form.errors
        comment_posted(comment=form.save(), mentions=None)
