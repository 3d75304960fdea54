import os
from datetime import date, timedelta

import django
from django_scopes import scopes_disabled

PROPOSALS = """\
Counting swifts from a rooftop|Ines Duarte|Birds|Talk|submitted|Five summers of evening counts over one street.
Build a bat detector|Marek Novak|Mammals|Workshop|submitted|Solder a detector and take it home.
Hedgehog highways|Priya Nair|Mammals|Talk|confirmed|How forty gardens were joined by holes in their fences.
Lichens as air monitors|Tom Reed|Plants|Talk|submitted|What gravestones tell us about traffic.
Ten reasons to buy our binoculars|Victor Crane|Birds|Talk|submitted|A tour of this year's range.
Pressing and naming wild flowers|Hana Sato|Plants|Workshop|confirmed|Start a herbarium with newspaper and bricks.
Otters under the ring road|Sam Okafor|Mammals|Talk|accepted|Camera traps along a city river.
The dawn chorus for beginners|Leo Marsh|Birds|Talk|confirmed|Twelve songs that anyone can learn.
Moths of the allotment|Ines Duarte|Plants|Talk|submitted|Which crops bring which visitors."""
NOTES = {"Build a bat detector": "I need 14 power sockets and a room with windows that open."}


def seed():
    from pretalx.common.models.settings import GlobalSettings
    from pretalx.event.models import Event
    from pretalx.event.utils import create_organiser_with_team
    from pretalx.person.models import SpeakerProfile, User

    settings = GlobalSettings().settings
    settings.update_check_enabled, settings.update_check_ack = False, True
    ada = User.objects.create_user(email="ada@example.org", name="Ada Byron", password=os.environ["PASSWORD"])
    organiser, team = create_organiser_with_team(name="Naturalists' Society", slug="society", users=[ada])
    team.all_events = team.can_change_event_settings = team.can_change_submissions = team.is_reviewer = True
    team.save()
    first_day = date.today() + timedelta(days=120)
    event = Event.objects.create(
        name="Wild City",
        slug="wildcity",
        organiser=organiser,
        email="team@example.org",
        date_from=first_day,
        date_to=first_day + timedelta(days=1),
        is_public=True,
    )
    types = {
        "Talk": event.cfp.default_type,
        "Workshop": event.submission_types.create(name="Workshop", default_duration=90),
    }
    tracks = {
        name: event.tracks.create(name=name, color=color)
        for name, color in [("Birds", "#2060a0"), ("Mammals", "#a06020"), ("Plants", "#208040")]
    }
    for name, capacity in [("Main Hall", 220), ("Reading Room", 45)]:
        event.rooms.create(name=name, capacity=capacity)
    for line in PROPOSALS.splitlines():
        title, name, track, kind, state, abstract = line.split("|")
        email = f"{name.lower().replace(' ', '.')}@example.net"
        speaker = User.objects.filter(email=email).first() or User.objects.create_user(email=email, name=name)
        SpeakerProfile.objects.get_or_create(user=speaker, event=event, biography="A naturalist from Leeds.")
        proposal = event.submissions.create(
            title=title,
            track=tracks[track],
            submission_type=types[kind],
            state=state,
            abstract=abstract,
            notes=NOTES.get(title, ""),
        )
        proposal.speakers.add(speaker)
        proposal.update_talk_slots()


django.setup()
with scopes_disabled():
    seed()
