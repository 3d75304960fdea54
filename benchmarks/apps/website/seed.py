"""The theatre's pages and pictures."""

import os

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from theatre.models import Article, ContactField, ContactForm, Event, StaffMember
from wagtail.documents.models import Document
from wagtail.models import Page, Site

EVENTS = [
    ("Twelfth Night", "2027-02-12", "12.00", "The resident company opens the season."),
    ("Jazz on the Quay", "2027-02-27", "9.50", "An evening with the Marsden Trio."),
    ("The Tin Forest", "2027-03-13", "6.75", "A puppet show for ages four and up."),
    ("Comedy Night", "2027-03-26", "11.00", "Four new acts. Over 16s only."),
]
NEWS = {
    "Summer raffle": "The raffle raised £480 for the roof.",
    "New seats in the circle": "All 90 seats were replaced in November.",
    "Volunteers wanted": "We need ushers for the spring season.",
}
STAFF = [
    ("Ada Byron", "Marketing", "0113 496 0102"),
    ("Sam Okafor", "Artistic director", "0113 496 0317"),
    ("Ines Duarte", "Box office manager", "0113 496 0458"),
    ("Tom Reed", "Technician", "0113 496 0731"),
]
MESSAGES = [
    ("Helen Marsh", "helen.marsh@example.net", "Is there wheelchair access to the circle?"),
    ("Owen Pryce", "opryce@example.com", "I left a grey scarf in row F on Saturday."),
    ("Dana Kovac", "dana.k@example.net", "Do you offer a discount for school groups?"),
]

ada = User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"])


def publish(parent, page):
    page.owner = ada
    parent.add_child(instance=page)
    page.save_revision(user=ada).publish()
    return page


Page.objects.get(depth=2).delete()
home = publish(
    Page.get_first_root_node(), Article(title="Quayside Theatre", body="<p>A small theatre by the river.</p>")
)
Site.objects.create(hostname="website.localhost", root_page=home, is_default_site=True)
events, news = publish(home, Article(title="Events")), publish(home, Article(title="News"))
publish(home, Article(title="About us", body="<p>We have been run by volunteers since 1974.</p>"))
for title, date, price, text in EVENTS:
    publish(events, Event(title=title, date=date, ticket_price=price, body=f"<p>{text}</p>"))
for title, text in NEWS.items():
    publish(news, Article(title=title, body=f"<p>{text}</p>"))

kinds = {"Name": "singleline", "Email": "email", "Message": "multiline"}
fields = [ContactField(label=label, clean_name=label.lower(), field_type=kind) for label, kind in kinds.items()]
contact = publish(home, ContactForm(title="Contact us", form_fields=fields))
for name, email, message in MESSAGES:
    sent = {"name": name, "email": email, "message": message}
    contact.get_submission_class().objects.create(page=contact, form_data=sent)

for name, role, phone in STAFF:
    StaffMember.objects.create(name=name, role=role, phone=phone)
for title, file in {"Hire terms": "hire-terms.txt", "Seating plan": "seating-plan.txt"}.items():
    Document.objects.create(title=title, file=ContentFile(title.encode(), name=file), uploaded_by_user=ada)
