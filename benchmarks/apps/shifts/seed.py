import os
from datetime import UTC, date, datetime, timedelta

from django.contrib.auth.models import Group
from django.utils import timezone
from dynamic_preferences.registries import global_preferences_registry
from ephios.core import models
from ephios.core.consequences import WorkingHoursConsequenceHandler
from ephios.core.dynamic_preferences_registry import LastRunPeriodicCall
from ephios.core.forms.users import MANAGEMENT_PERMISSIONS, PLANNING_PERMISSIONS
from guardian.shortcuts import assign_perm

PEOPLE = ["Ada Byron", "Bilal Hussain", "Chloe Marsden", "Dev Anand", "Elspeth Reid", "Femi Adeyemi"]
PEOPLE += ["Greta Novak", "Hugh Pemberton", "Isla Crowther", "Jamal Carter", "Kirsty Bell", "Leo Fontaine"]
GROUPS = {
    "Volunteers": " ".join(name.split()[0] for name in PEOPLE),
    "Coordinators": "Ada Elspeth",
    "Drivers": "Bilal Hugh Kirsty",
    "Trainers": "Elspeth Greta",
}
# Title, type, place, description and shifts. A shift is its label, start, hours and people; "?" marks a request.
EVENTS = [
    (
        "Spring Half Marathon",
        "Duty",
        "Roundhay Park",
        "Report to the white tent by the lake. We use radio channel 14.",
        [
            ("Start line", "03-16 08:00", 3, "Ada Bilal Chloe"),
            ("Finish line", "03-16 10:30", 4, "Dev Greta Isla Jamal"),
        ],
    ),
    (
        "Defibrillator Refresher",
        "Training",
        "Team base",
        "Bring your logbook.",
        [("", "03-25 19:00", 2, "Ada Femi Leo")],
    ),
    (
        "Junior Rugby Festival",
        "Duty",
        "Moortown Rugby Club",
        "Six pitches. Lunch is provided.",
        [("", "04-06 09:30", 6, "Hugh Kirsty ?Femi ?Leo")],
    ),
    (
        "Canal Festival",
        "Duty",
        "Granary Wharf",
        "Our post is beside the footbridge.",
        [("Morning", "04-19 09:00", 4, "Chloe Elspeth"), ("Afternoon", "04-19 13:00", 4, "Bilal")],
    ),
    ("Quiz Night", "Social", "The Black Swan", "Teams of four.", [("", "04-25 19:30", 3, "Dev Isla Kirsty")]),
    ("Manual Handling", "Training", "Team base", "Wear flat shoes.", [("", "05-06 18:30", 2, "Jamal Chloe")]),
    (
        "Brass Band Contest",
        "Duty",
        "Town Hall",
        "Use the stage door. The steward is Mr Ackroyd.",
        [("", "05-17 12:00", 5, "Ada Greta")],
    ),
    ("Kite Day", "Duty", "Otley Chevin", "Depends on the weather.", [("", "05-25 11:00", 4, "")]),
    ("County Show", "Duty", "Showground", "Passes are at gate B.", [("", "06-14 08:30", 8, "Hugh Elspeth Dev")]),
]
# Who holds which qualification, and until when.
GRANTS = [
    ("Ada", "First Aider", "2032-02-10"),
    ("Bilal", "First Aider", "2031-11-04"),
    ("Bilal", "Ambulance Driver", "2033-06-30"),
    ("Chloe", "First Aider", "2031-09-23"),
    ("Dev", "First Aider", "2032-05-12"),
    ("Elspeth", "Advanced First Aider", "2032-08-01"),
    ("Greta", "Advanced First Aider", "2031-12-15"),
    ("Hugh", "Ambulance Driver", "2032-01-20"),
    ("Kirsty", "Ambulance Driver", "2032-10-08"),
]
HOURS = [("Ada", 3, "Stock take"), ("Hugh", 2, "Vehicle check"), ("Isla", 4, "School visit")]

global_preferences_registry.manager()["general__organization_name"] = "Aire Valley First Aid"
LastRunPeriodicCall.set_last_call(timezone.now())
people = {}
for number, name in enumerate(PEOPLE):
    first = name.split()[0]
    person = people[first] = models.UserProfile(
        email=f"{first.lower()}@example.org",
        display_name=name,
        phone=f"07700 900{131 + 67 * number}",
        date_of_birth=date(1972 + 2 * number, 1 + number, 3 + number),
        preferred_language="en",
    )
    person.set_password(os.environ["PASSWORD"] if first == "Ada" else None)
    person.save()

groups = {name: Group.objects.create(name=name) for name in GROUPS}
for name, members in GROUPS.items():
    groups[name].user_set.set(people[first] for first in members.split())
    for permission in ("publish_event_for_group", "decide_workinghours_for_group"):
        assign_perm(permission, groups["Coordinators"], groups[name])
for permission in MANAGEMENT_PERMISSIONS + PLANNING_PERMISSIONS:
    assign_perm(permission, groups["Coordinators"])

category = models.QualificationCategory.objects.create(title="Certificates")
for first, title, until in GRANTS:
    qualification, _ = models.Qualification.objects.get_or_create(
        title=title, abbreviation="".join(word[0] for word in title.split()), category=category, is_imported=False
    )
    expires = datetime.fromisoformat(f"{until} 23:59:59.999999+00:00")
    models.QualificationGrant.objects.create(user=people[first], qualification=qualification, expires=expires)

for title, kind, place, description, shifts in EVENTS:
    kind, _ = models.EventType.objects.get_or_create(title=kind)
    event = models.Event.objects.create(title=title, type=kind, location=place, description=description, active=True)
    assign_perm("core.view_event", groups["Volunteers"], event)
    for permission in ("core.view_event", "core.change_event"):
        assign_perm(permission, people["Ada"], event)
    for label, when, hours, names in shifts:
        start = datetime.fromisoformat(f"2031-{when}").replace(tzinfo=UTC)
        shift = models.Shift.objects.create(
            event=event,
            label=label,
            meeting_time=start - timedelta(minutes=45 if title == "Brass Band Contest" else 30),
            start_time=start,
            end_time=start + timedelta(hours=hours),
            signup_flow_slug="request_confirm" if "?" in names else "instant_confirmation",
            signup_flow_configuration={"user_can_decline_confirmed": True, "user_can_customize_signup_times": False},
            structure_slug="uniform",
            structure_configuration={"minimum_number_of_participants": 2, "maximum_number_of_participants": 6},
        )
        for name in names.split():
            states = models.AbstractParticipation.States
            state = states.REQUESTED if name.startswith("?") else states.CONFIRMED
            models.LocalParticipation.objects.create(shift=shift, user=people[name.lstrip("?")], state=state)

for first, hours, reason in HOURS:
    models.WorkingHours.objects.create(user=people[first], hours=hours, reason=reason, date=timezone.localdate())
for first, hours, reason in [("Kirsty", 2.5, "Washing the ambulance"), ("Jamal", 6, "Leaflet drop")]:
    WorkingHoursConsequenceHandler.create(people[first], timezone.localdate(), hours, reason)
