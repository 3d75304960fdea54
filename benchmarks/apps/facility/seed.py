from datetime import timedelta

from django.core.files.base import ContentFile
from django.utils import timezone
from NEMO import models

PEOPLE = ["Ada Lovell", "Bruno Keller", "Chiara Fontana", "Dev Malhotra", "Elin Sandberg", "Felix Okoro", "Greta Novak"]
# Account, project, code, members.
PROJECTS = [
    ("Workshop", "Upkeep", "WS-001", "ada bruno"),
    ("School of Design", "Folding chair", "SD-214", "chiara elin"),
    ("School of Design", "Ceramic lamps", "SD-230", "greta"),
    ("Engineering", "Solar boat", "EN-552", "dev"),
    ("Engineering", "Weather balloon", "EN-587", "felix"),
]
# Name, category, room, owner, who is qualified.
TOOLS = [
    ("Laser cutter", "Cutting", "Room 104", "ada", "chiara dev elin"),
    ("Vinyl cutter", "Cutting", "Room 104", "ada", "greta"),
    ("Bandsaw", "Woodwork", "Room 011", "bruno", "chiara felix"),
    ("Wood lathe", "Woodwork", "Room 011", "bruno", "elin"),
    ("CNC router", "Woodwork", "Room 012", "bruno", "dev"),
    ("Resin printer", "Printing", "Room 108", "ada", "felix greta"),
    ("Filament printer", "Printing", "Room 108", "ada", "chiara dev felix"),
    ("Kiln", "Ceramics", "Room 027", "bruno", "greta"),
]
PROBLEMS = [
    ("Wood lathe", "elin", "The tailstock slips under load."),
    ("Filament printer", "dev", "The nozzle is clogged and the first layer does not stick."),
    ("CNC router", "dev", "The dust hose has split near the spindle."),
]
COMMENTS = [
    ("Laser cutter", "bruno", "For 3 mm birch plywood use 65% power at 18 mm/s."),
    ("Laser cutter", "ada", "Never cut PVC here."),
    ("Kiln", "greta", "The top shelf runs a little cooler than the others."),
]
SUPPLIES = [("Birch plywood sheet", 48), ("Acrylic sheet", 22), ("PLA spool", 31), ("Nitrile gloves", 200)]
CONTACTS = [
    ("Bruno Keller", "Workshop technician", "555-0142", "Room 010"),
    ("Marta Lindqvist", "Safety officer", "555-0177", "Room 203"),
    ("Owen Pryce", "Billing", "555-0119", "Room 215"),
]
PAGES = [
    ("Calendar", "/calendar/"),
    ("Tool control", "/tool_control/"),
    ("Status dashboard", "/status_dashboard/"),
    ("Contact the staff", "/contact_staff/"),
    ("News and events", "/news/"),
    ("Safety", "/safety/"),
]
ICON = '<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128"><circle cx="64" cy="64" r="48" fill="teal"/></svg>'

now = timezone.now()
users, tools = {}, {}
for name in PEOPLE:
    first, last = name.split()
    login = first.lower()
    users[login] = models.User.objects.create(
        username=login,
        first_name=first,
        last_name=last,
        email=f"{login}@example.org",
        is_staff=login in ("ada", "bruno"),
        is_facility_manager=login == "ada",
        training_required=False,
    )
for payer, name, code, members in PROJECTS:
    account, _ = models.Account.objects.get_or_create(name=payer)
    project = models.Project.objects.create(name=name, application_identifier=code, account=account)
    project.user_set.set(users[login] for login in members.split())
for name, category, room, owner, qualified in TOOLS:
    tools[name] = models.Tool.objects.create(
        name=name,
        _category=category,
        _location=room,
        _primary_owner=users[owner],
        _operational=True,
        _phone_number="555-0100",
    )
    for login in qualified.split():
        models.Qualification.objects.create(user=users[login], tool=tools[name])
for tool, login, problem in PROBLEMS:
    models.Task.objects.create(
        tool=tools[tool],
        creator=users[login],
        problem_description=problem,
        urgency=0,
        force_shutdown=False,
        safety_hazard=False,
    )
for tool, login, content in COMMENTS:
    models.Comment.objects.create(tool=tools[tool], author=users[login], content=content)
for days, (tool, login) in enumerate([("Laser cutter", "chiara"), ("Kiln", "greta"), ("CNC router", "dev")], 1):
    start = now.replace(hour=10, minute=0, second=0, microsecond=0) + timedelta(days=days)
    user = users[login]
    models.Reservation.objects.create(
        tool=tools[tool],
        user=user,
        creator=user,
        project=user.projects.get(),
        start=start,
        end=start + timedelta(hours=2),
        short_notice=False,
    )
for name, quantity in SUPPLIES:
    models.Consumable.objects.create(name=name, quantity=quantity)
staff = models.ContactInformationCategory.objects.create(name="Workshop staff", display_order=1)
for name, title, phone, room in CONTACTS:
    models.ContactInformation.objects.create(
        name=name, title=title, office_phone=phone, office_location=room, category=staff
    )
for title, contents in [
    ("Goods lift out of order", "Bring heavy sheets in through the yard."),
    ("Wear ear defenders", "They are required in both woodwork rooms."),
]:
    models.Alert.objects.create(title=title, contents=contents, creator=users["ada"], debut_time=now)
models.LandingPageChoice.objects.all().delete()
for place, (name, url) in enumerate(PAGES):
    icon = ContentFile(ICON, name="icon.svg")
    models.LandingPageChoice.objects.create(name=name, url=url, display_order=place, image=icon)
