import os

from django.contrib.auth.models import Group, User
from django.utils.text import slugify
from todo.models import Comment, Task, TaskList

PEOPLE = [("Ada", "Lovell"), ("Jonas", "Weber"), ("Carmen", "Ruiz"), ("Tariq", "Aziz")]
# List, title, owner, due date, description.
TASKS = [
    ("Kitchen", "Descale the espresso machine", "jonas", "2031-03-10", "Use the citric tablets, never vinegar."),
    ("Kitchen", "Fix the walk-in fridge seal", "carmen", "2031-03-04", "The door does not close at the bottom."),
    ("Kitchen", "Sharpen the knives", None, None, ""),
    ("Kitchen", "Update the allergen sheet", "ada", "2031-03-21", "The new brownie has walnuts."),
    ("Front of house", "Repaint the chalkboard", "tariq", None, ""),
    ("Front of house", "Replace the wobbly table", "jonas", "2031-04-02", "The one by the window."),
    ("Front of house", "Print new loyalty cards", None, None, "We are down to the last box."),
    ("Front of house", "Try a karaoke night", None, None, ""),
    ("Paperwork", "Renew the music licence", "ada", "2031-05-15", "Our account number is ML-58213."),
    ("Paperwork", "Send the quarterly VAT return", "carmen", "2031-04-07", ""),
    ("Paperwork", "Book the fire inspection", "tariq", "2031-06-01", "Last year's certificate is in the safe."),
    ("Suppliers", "Compare oat milk prices", "carmen", None, ""),
    ("Suppliers", "Return the empty gas bottles", "jonas", None, ""),
    ("Suppliers", "Ask for coffee bean samples", "tariq", None, ""),
    ("Suppliers", "Order takeaway lids", "ada", None, ""),
    ("Suppliers", "Chase the missing flour delivery", "jonas", None, ""),
    ("Suppliers", "Cancel the newspaper", "ada", None, ""),
]
FINISHED = ["Cancel the newspaper", "Repaint the chalkboard"]
COMMENTS = {"Fix the walk-in fridge seal": ("carmen", "Northgate Cooling quoted 135 pounds, fitting included.")}

group = Group.objects.create(name="Juniper Cafe")
users = {}
for first, last in PEOPLE:
    login = first.lower()
    users[login] = User.objects.create_user(
        login, f"{login}@example.org", os.environ["PASSWORD"], first_name=first, last_name=last, is_staff=True
    )
group.user_set.set(users.values())
for place, (name, title, owner, due, note) in enumerate(TASKS, 1):
    tasks, _ = TaskList.objects.get_or_create(name=name, slug=slugify(name), group=group)
    task = Task.objects.create(
        task_list=tasks,
        title=title,
        due_date=due,
        note=note,
        priority=place,
        created_by=users["ada"],
        completed=title in FINISHED,
    )
    if owner:
        task.assigned_to.add(users[owner])
    if title in COMMENTS:
        author, body = COMMENTS[title]
        Comment.objects.create(task=task, author=users[author], body=body)
