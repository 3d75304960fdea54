"""The texts that an online kitchen shop sorts, and the people who sort them. All of it is made up."""

import os

from django.contrib.auth.models import User
from examples.models import Comment, Example, ExampleState
from label_types.models import CategoryType
from labels.models import Category
from projects.models import Member, ProjectType, Tag, TextClassificationProject
from roles.models import Role

# Text | label | "done", if it has been checked
REVIEWS = """
The kettle boils in no time and is very quiet. | Positive | done
The frying pan warped after a week. | Negative | done
Lovely heavy casserole dish, worth every penny. | Positive |
The toaster burns one side and leaves the other pale. | |
The blender is the best thing I have bought all year. | Negative |
The tea towels are as described. | Neutral | done
asdf test test please ignore | |
The bread knife was blunt out of the box. | Negative | done
Good scales, though the battery cover is flimsy. | Neutral |
The pepper mill grinds evenly and looks smart. | Positive | done
The mixing bowls stack neatly. | Positive | done
The garlic press snapped on first use. | Negative | done
My teapot from order 58213 arrived with a cracked lid. | Negative |
The oven gloves are a little small. | |
"""
EMAILS = """
I was charged twice for order 57102. | Billing | done
My parcel has been at the depot since Monday. | Delivery | done
Can I send back a wok that I have not used? | Retruns |
Please send a VAT invoice for my last order. | Billing |
The courier left the box out in the rain. | Delivery |
I cannot reset my password. | Account |
"""
SURVEY = """
I would like more vegetarian recipes. | Content | done
Once a month is often enough. | Frequency |
"""
GUIDELINE = "Judge the product, not the courier. A review that both praises and complains counts as Neutral."
COLOURS = ["#2e7d32", "#c62828", "#546e7a", "#6a1b9a", "#1565c0"]

roles = {name: Role.objects.create(name=name) for name in ["project_admin", "annotator", "annotation_approver"]}
ada = User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"])
people = {
    name: User.objects.create_user(name, f"{name}@example.org") for name in ["priya", "tomas", "mei", "colin", "farah"]
}


def add_project(name, description, tag, labels, members, texts="", guideline=""):
    project = TextClassificationProject.objects.create(
        name=name,
        description=description,
        guideline=guideline,
        project_type=ProjectType.DOCUMENT_CLASSIFICATION,
        collaborative_annotation=True,
        created_by=ada,
    )
    project.add_admin()
    Tag.objects.create(project=project, text=tag)
    for person, role in members.items():
        Member.objects.create(project=project, user=people[person], role=roles[role])
    types = {
        text: CategoryType.objects.create(project=project, text=text, suffix_key=str(key), background_color=colour)
        for key, (text, colour) in enumerate(zip(labels, COLOURS, strict=False), 1)
    }
    for line in texts.strip().splitlines():
        text, label, done = (part.strip() for part in line.split("|"))
        example = Example.objects.create(project=project, text=text)
        if label:
            Category.objects.create(example=example, label=types[label], user=ada)
        if done:
            ExampleState.objects.create(example=example, confirmed_by=ada)


add_project(
    "Product reviews",
    "How customers feel about what they bought",
    "shop",
    ["Positive", "Negative", "Neutral"],
    {"priya": "annotator", "tomas": "annotator", "mei": "annotation_approver"},
    REVIEWS,
    GUIDELINE,
)
add_project(
    "Support emails",
    "What customers write in about",
    "support",
    ["Billing", "Delivery", "Retruns", "Account", "Fax orders"],
    {"priya": "annotator", "colin": "annotator"},
    EMAILS,
)
add_project(
    "Newsletter survey",
    "Answers to the spring survey",
    "marketing",
    ["Content", "Frequency"],
    {"tomas": "annotator", "farah": "annotation_approver"},
    SURVEY,
)
add_project("Trial run", "For finding our way around", "scratch", [], {})

for word, person, text in [
    ("bread knife", "mei", "The supplier says this came from batch BK-407."),
    ("scales", "tomas", "Neutral, going by the guideline."),
    ("courier", "colin", "The third one like this in a month."),
]:
    Comment.objects.create(example=Example.objects.get(text__contains=word), user=people[person], text=text)
