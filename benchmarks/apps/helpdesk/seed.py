import os
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from helpdesk.models import FollowUp, Queue, Ticket

# Title, queue, priority (1 is critical), owner, sender, age in days, description.
TICKETS = [
    ("Printer jams on double-sided jobs", "IT", 3, "sam", "priya", 12, "The one on the second floor, from tray 2."),
    ("VPN drops every hour", "IT", 2, "ada", "tom", 6, "It shows error 809, then connects again."),
    ("Laptop for the new designer", "IT", 3, None, "maya", 3, "She starts next month and needs a large screen."),
    ("Projector shows no picture", "IT", 4, "sam", "tom", 20, "In the board room, with either cable."),
    ("Kitchen tap is dripping", "Facilities", 4, "ines", "maya", 31, "It is the hot one, and it is getting worse."),
    ("Bike shed lock is stiff", "Facilities", 5, None, "priya", 9, "The key turns only with force."),
    ("Radiator is cold in reception", "Facilities", 3, "ines", "leo", 15, "Visitors are keeping their coats on."),
    ("Travel claim not paid", "Accounts", 3, "ada", "leo", 18, "Claim TC-2291, for 146.80, from the Bristol trip."),
    ("Cheap watches, best prices", "Accounts", 3, None, "offers", 1, "Order today and get a second watch free."),
]
COMMENTS = {
    "Radiator is cold in reception": "It needs a new valve. Hartley Heating will fit one.",
    "Printer jams on double-sided jobs": "I cleaned the rollers, which did not help.",
}

users = {"ada": User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"])}
for name in ["sam", "ines"]:
    users[name] = User.objects.create_user(name, f"{name}@example.org", is_staff=True)
# The numbers are high, so that none is taken for the answer to "how many".
for number, (title, queue_name, priority, owner, sender, age, description) in enumerate(TICKETS, 101):
    queue, _ = Queue.objects.get_or_create(title=queue_name, slug=queue_name.lower(), allow_public_submission=True)
    ticket = Ticket.objects.create(
        id=number,
        title=title,
        queue=queue,
        priority=priority,
        assigned_to=users.get(owner),
        submitter_email=f"{sender}@example.org",
        description=description,
    )
    if title in COMMENTS:
        FollowUp.objects.create(ticket=ticket, title="Comment", comment=COMMENTS[title], user=users[owner], public=True)
    Ticket.objects.filter(id=ticket.id).update(created=timezone.now() - timedelta(days=age))
