import os

from django.contrib.auth.models import User
from surgery.models import Appointment, Owner, Pet

# Name, phone, address, and each pet's name, species and weight.
OWNERS = [
    ("Helen Marsh", "07700 900114", "4 Mill Lane", [("Biscuit", "Dog", 12.4), ("Clover", "Rabbit", 1.9)]),
    ("Omar Haddad", "07700 900287", "18 Station Road", [("Ziggy", "Cat", 4.6)]),
    ("Priya Nair", "07700 900352", "7 Orchard Close", [("Bella", "Cat", 3.8), ("Mango", "Guinea pig", 1.1)]),
    ("Tom Beckett", "07700 900419", "52 High Street", [("Bella", "Dog", 27.0)]),
    ("Grace Whitlow", "07700 900563", "9 Chapel Row", [("Pickle", "Dog", 8.2), ("Thistle", "Rabbit", 2.3)]),
    ("Stefan Novak", "07700 900631", "31 Weir View", [("Rufus", "Dog", 31.5), ("Juno", "Cat", 5.0)]),
    ("Mei Tanaka", "07700 900748", "2 The Green", [("Mochi", "Cat", 4.1), ("Yuzu", "Rabbit", 1.6)]),
    ("Colin Frayne", "07700 900826", "66 Quarry Hill", [("Duke", "Dog", 22.7), ("Smudge", "Cat", 5.4)]),
    ("Rosa Almeida", "07700 900905", "13 Ferry Street", [("Nutmeg", "Guinea pig", 0.9), ("Willow", "Dog", 17.3)]),
    ("Ian Marshall", "07700 900970", "25 Kiln Road", [("Hazel", "Rabbit", 2.1), ("Otis", "Dog", 9.8)]),
    ("Test Customer", "", "", []),
]
NOTES = {"Rufus": "Allergic to penicillin. Pulls on the lead.", "Smudge": "Hides at the back of the carrier."}
APPOINTMENTS = [
    ("Duke", "2031-03-10", "09:00", "Dr Okafor", "Sore paw", "Attended"),
    ("Biscuit", "2031-03-11", "09:30", "Dr Shah", "Booster", "Booked"),
    ("Mochi", "2031-03-11", "11:15", "Dr Lindqvist", "Dental cleaning", "Confirmed"),
    ("Juno", "2031-03-12", "09:00", "Dr Okafor", "Blood test", "Booked"),
    ("Hazel", "2031-03-12", "10:30", "Dr Shah", "Nail trim", "Booked"),
    ("Willow", "2031-03-12", "15:00", "Dr Okafor", "Stitches out", "Booked"),
    ("Pickle", "2031-03-13", "14:00", "Dr Shah", "Ear infection", "Booked"),
    ("Otis", "2031-03-14", "16:20", "Dr Okafor", "Limping", "Booked"),
    ("Mango", "2031-03-17", "10:00", "Dr Shah", "Weight check", "Cancelled"),
]

User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"], first_name="Ada")
for name, phone, address, pets in OWNERS:
    email = f"{name.split()[0].lower()}@example.org"
    owner = Owner.objects.create(name=name, phone=phone, email=email, address=address)
    for pet, species, weight in pets:
        Pet.objects.create(name=pet, owner=owner, species=species, weight=weight, notes=NOTES.get(pet, ""))
for pet, date, time, vet, reason, status in APPOINTMENTS:
    Appointment.objects.create(
        pet=Pet.objects.get(name=pet), date=date, time=time, vet=vet, reason=reason, status=status
    )
