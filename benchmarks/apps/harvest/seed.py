import os
from datetime import date, datetime

from django.contrib.sites.models import Site
from juntagrico.entity import depot, jobs, subs, subtypes
from juntagrico.entity.location import Location
from juntagrico.entity.member import Member
from juntagrico.entity.share import Share

PEOPLE = [
    ("Ada", "Lovell", "14 Quarry Road", "555 0101"),
    ("Tomas", "Berg", "3 Beech Grove", "555 0124"),
    ("Yasmin", "Farouk", "48 Market Street", "555 0139"),
    ("Colin", "Whitby", "7 Pond End", "555 0157"),
    ("Mei", "Tanaka", "21 Abbey Close", "555 0182"),
]
# Name, weekday, street, description. They have no coordinates, so that no page asks for a map.
DEPOTS = [
    ("Old Bakery", 2, "9 Baker Street", "The crates are in the back yard. The code of the gate is 4719."),
    ("Riverside School", 4, "30 Weir Lane", "In the bicycle shed, left of the main door."),
    ("Station Kiosk", 5, "1 Station Square", "Ask at the counter."),
]
# Name, description, coordinator, members.
AREAS = [
    ("Field work", "Sowing, weeding and bringing in the crop.", "Tomas", "Ada Colin Mei"),
    ("Packing", "Weighing the vegetables and filling the crates.", "Yasmin", "Ada Mei"),
    ("Deliveries", "Driving the crates to the depots.", "Colin", "Ada Tomas"),
    ("Beekeeping", "Looking after our six hives.", "Mei", "Yasmin"),
    ("Festivals", "Cooking and decorating for our parties.", "Yasmin", "Colin"),
]
KINDS = {
    "Weeding": ("Field work", "We hoe the onion beds. Bring gloves."),
    "Potato planting": ("Field work", "We plant by hand behind the tractor. Bring rubber boots and a packed lunch."),
    "Crate packing": ("Packing", "We fill the week's crates in the barn."),
    "Van round": ("Deliveries", "You need a driving licence."),
    "Honey extraction": ("Beekeeping", "We spin the frames and fill the jars."),
    "Summer party kitchen": ("Festivals", "We chop and cook for eighty people."),
}
# Kind, start, places, who has signed up.
JOBS = [
    ("Potato planting", "2031-04-12 09:00", 8, "Tomas Colin"),
    ("Crate packing", "2031-04-14 17:00", 4, "Yasmin Ada"),
    ("Van round", "2031-04-15 08:00", 2, "Colin"),
    ("Crate packing", "2031-04-21 17:00", 4, "Mei"),
    ("Weeding", "2031-05-03 09:00", 6, "Ada Mei"),
    ("Weeding", "2031-05-10 09:00", 6, "Tomas"),
    ("Weeding", "2031-05-17 09:00", 6, ""),
    ("Honey extraction", "2031-06-14 13:00", 5, "Mei"),
    ("Summer party kitchen", "2031-07-05 14:00", 10, "Yasmin Colin"),
]
SINCE = date(2024, 1, 1)

people, depots, areas, kinds = {}, [], {}, {}
for first, last, street, phone in PEOPLE:
    people[first] = member = Member.objects.create(
        first_name=first,
        last_name=last,
        email=f"{first.lower()}@example.org",
        addr_street=street,
        addr_zipcode="4410",
        addr_location="Larkfield",
        phone=phone,
    )
    Share.objects.create(member=member, paid_date=SINCE, issue_date=SINCE)
people["Ada"].set_password(os.environ["PASSWORD"])
for (name, weekday, street, description), keeper in zip(DEPOTS, ["Colin", "Mei", "Tomas"], strict=True):
    place = Location.objects.create(name=name, addr_street=street, addr_zipcode="4410", addr_location="Larkfield")
    depots.append(depot.Depot.objects.create(name=name, weekday=weekday, location=place, description=description))
    depot.DepotCoordinator.objects.create(member=people[keeper], depot=depots[-1])

boxes = []
for name, price, extra in [("Small box", 620, False), ("Family box", 980, False), ("Six eggs", 130, True)]:
    product, _ = subtypes.SubscriptionProduct.objects.get_or_create(name="Eggs" if extra else "Vegetables")
    category, _ = subtypes.SubscriptionCategory.objects.get_or_create(name=product.name)
    bundle = subtypes.SubscriptionBundle.objects.create(long_name=name, category=category, description="Every week.")
    size = subtypes.ProductSize.objects.create(name=name, product=product, units=len(boxes) + 1)
    subtypes.SubscriptionBundleProductSize.objects.create(bundle=bundle, product_size=size)
    boxes.append(
        subtypes.SubscriptionType.objects.create(
            name=name, bundle=bundle, price=price, is_extra=extra, shares=0, required_assignments=0 if extra else 6
        )
    )
for number, member in enumerate(people.values()):
    subscription = subs.Subscription.objects.create(depot=depots[number % 3], activation_date=SINCE, start_date=SINCE)
    member.join_subscription(subscription, primary=True)
    subs.SubscriptionPart.objects.create(subscription=subscription, type=boxes[number % 2], activation_date=SINCE)

farm = Location.objects.create(name="Larkfield Farm")
for name, description, coordinator, members in AREAS:
    areas[name] = jobs.ActivityArea.objects.create(name=name, description=description)
    areas[name].members.set(people[first] for first in members.split())
    jobs.AreaCoordinator.objects.create(member=people[coordinator], area=areas[name])
for name, (area, description) in KINDS.items():
    kinds[name] = jobs.JobType.objects.create(
        name=name, description=description, activityarea=areas[area], default_duration=3, location=farm
    )
for kind, start, places, helpers in JOBS:
    job = jobs.RecuringJob.objects.create(type=kinds[kind], time=datetime.fromisoformat(f"{start}Z"), slots=places)
    for first in helpers.split():
        jobs.Assignment.objects.create(job=job, member=people[first], amount=1)
Member.objects.update(confirmed=True)
Site.objects.update(name="Larkfield Growers", domain="harvest.localhost")
