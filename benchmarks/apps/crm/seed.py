import os
from datetime import UTC, date, datetime, timedelta

from creme.activities import constants as activities
from creme.activities.models import Activity, ActivitySubType, Calendar
from creme.assistants.models import Memo, ToDo
from creme.creme_core.models import CremeUser, Currency, Relation
from creme.opportunities.models import Opportunity, SalesPhase
from creme.persons import constants as persons
from creme.persons.models import Address, Contact, Organisation

COLLEAGUES = [("ada", "Ada", "Byron"), ("marcus", "Marcus", "Oyelaran"), ("freya", "Freya", "Lindqvist")]
# Name, street, town and postcode.
ORGANISATIONS = [
    ("Aldergate Solicitors", "4 Park Square", "Leeds", "LS1 2NE"),
    ("Brightwater Dental", "88 Otley Road", "Harrogate", "HG2 0DP"),
    ("Calder Valley College", "College Walk", "Halifax", "HX1 3UZ"),
    ("Dunmore Logistics", "Unit 7, Canal Wharf", "Wakefield", "WF1 5PF"),
    ("Elmfield Surgery", "2 Elmfield Lane", "Ilkley", "LS29 8AT"),
    ("Foxglove Studios", "31 Sheaf Street", "Sheffield", "S1 2BP"),
    ("Greyfriars Hotel", "9 Minster Yard", "York", "YO1 7HH"),
    ("Hartley & Finch", "15 Cheapside", "Bradford", "BD1 4HR"),
    ("Ings Lane Primary", "Ings Lane", "Skipton", "BD23 1TX"),
    ("Juniper Analytics", "60 Dock Street", "Leeds", "LS10 1JF"),
]
CONTACTS = [
    ("Helen", "Prakash", "Aldergate Solicitors", "Office manager"),
    ("Tom", "Whitaker", "Aldergate Solicitors", "Senior partner"),
    ("Sunita", "Rao", "Brightwater Dental", "Practice manager"),
    ("Gareth", "Pryce", "Calder Valley College", "Head of estates"),
    ("Maureen", "Okafor", "Calder Valley College", "Bursar"),
    ("Declan", "Moss", "Dunmore Logistics", "Operations director"),
    ("Irene", "Castellanos", "Dunmore Logistics", "Buyer"),
    ("Paul", "Whitaker", "Elmfield Surgery", "Practice manager"),
    ("Yuki", "Tanabe", "Foxglove Studios", "Founder"),
    ("Oliver", "Strand", "Greyfriars Hotel", "General manager"),
    ("Bethan", "Lowe", "Greyfriars Hotel", "Events coordinator"),
    ("Rashid", "Karim", "Hartley & Finch", "Facilities lead"),
    ("Joanne", "Tebbutt", "Ings Lane Primary", "Business manager"),
    ("Lars", "Engdahl", "Juniper Analytics", "Chief of staff"),
    ("Colin", "Napier", "", "Freelance fitter"),
    ("Wendy", "Ashby", "", "Interior designer"),
]
# Name, customer, phase, estimate and owner.
DEALS = [
    ("Aldergate boardroom refit", "Aldergate Solicitors", "Under negotiation", 18400, "ada"),
    ("Aldergate archive shelving", "Aldergate Solicitors", "Won", 3900, "ada"),
    ("Brightwater waiting room", "Brightwater Dental", "In progress", 6250, "ada"),
    ("College library seating", "Calder Valley College", "Under negotiation", 42700, "marcus"),
    ("College staff room", "Calder Valley College", "Lost", 51000, "marcus"),
    ("Dunmore standing desks", "Dunmore Logistics", "In progress", 12800, "freya"),
    ("Foxglove acoustic booths", "Foxglove Studios", "Forthcoming", 9600, "ada"),
    ("Greyfriars conference chairs", "Greyfriars Hotel", "Under negotiation", 15300, "ada"),
    ("Hartley reception desk", "Hartley & Finch", "Won", 7100, "freya"),
    ("Juniper second floor", "Juniper Analytics", "In progress", 58900, "marcus"),
]
MEMOS = [
    ("Dunmore Logistics", "Deliveries go to the rear yard, before 10:00. The gate code is 7396."),
    ("Dunmore Logistics", "Every invoice must quote their purchase order number."),
    ("Calder Valley College", "No fitting during exam weeks."),
    ("Greyfriars Hotel", "The goods lift is only 110 cm wide."),
]
TODOS = [
    ("Brightwater Dental", "Send fabric samples"),
    ("Brightwater Dental", "Measure the waiting room"),
    ("Foxglove Studios", "Ask for the floor plan"),
    ("Ings Lane Primary", "Post the new catalogue"),
]
MEETINGS = [
    ("Site visit at Juniper", "Juniper Analytics", datetime(2031, 3, 11, 10, tzinfo=UTC)),
    ("Showroom tour for Foxglove", "Foxglove Studios", datetime(2031, 3, 13, 14, tzinfo=UTC)),
    ("Yearly review with Hartley & Finch", "Hartley & Finch", datetime(2031, 3, 19, 9, tzinfo=UTC)),
]


def relate(subject, kind, other):
    Relation.objects.safe_get_or_create(user=ada, subject_entity=subject, type_id=kind, object_entity=other)


users = {}
for login, first, last in COLLEAGUES:
    user = users[login] = CremeUser.objects.get() if login == "ada" else CremeUser(is_superuser=True)
    user.username, user.first_name, user.last_name, user.email = login, first, last, f"{login}@example.org"
    user.set_password(os.environ["PASSWORD"])
    user.save()
ada = users["ada"]
ours = Organisation.objects.get(is_managed=True)
ours.name = "Northlight Interiors"
ours.save()

organisations = {}
for number, (name, street, town, postcode) in enumerate(ORGANISATIONS):
    site = f"{name.split()[0].lower()}.example.org"
    each = organisations[name] = Organisation.objects.create(
        user=ada, name=name, phone=f"0113 496 0{110 + 37 * number}", email=f"office@{site}"
    )
    each.billing_address = Address.objects.create(owner=each, address=street, city=town, zipcode=postcode)
    each.save()
    relate(each, persons.REL_SUB_PROSPECT if number % 3 == 2 else persons.REL_SUB_CUSTOMER_SUPPLIER, ours)

for number, (first, last, employer, job) in enumerate(CONTACTS):
    site = f"{employer.split()[0].lower()}.example.org" if employer else "example.org"
    contact = Contact.objects.create(
        user=ada,
        first_name=first,
        last_name=last,
        full_position=job,
        email=f"{first.lower()}@{site}",
        phone=f"0114 496 0{205 + 41 * number}",
        mobile=f"07700 900{118 + 53 * number}",
    )
    if employer:
        relate(contact, persons.REL_SUB_EMPLOYED_BY, organisations[employer])

for number, (name, customer, phase, estimate, owner) in enumerate(DEALS):
    Opportunity.objects.create(
        user=users[owner],
        name=name,
        reference=f"NL-{310 + number}",
        emitter=ours,
        target=organisations[customer],
        sales_phase=SalesPhase.objects.get(name=phase),
        estimated_sales=estimate,
        currency=Currency.objects.get(is_default=True),
        expected_closing_date=date(2031, 3, 14) + timedelta(weeks=number),
    )

for name, text in MEMOS:
    Memo.objects.create(user=ada, real_entity=organisations[name], content=text)
for name, title in TODOS:
    ToDo.objects.create(user=ada, real_entity=organisations[name], title=title)

kind = ActivitySubType.objects.get(uuid=activities.UUID_SUBTYPE_MEETING_MEETING)
for title, name, start in MEETINGS:
    meeting = Activity.objects.create(
        user=ada, title=title, type=kind.type, sub_type=kind, start=start, end=start + timedelta(hours=1)
    )
    meeting.calendars.add(Calendar.objects.get_default_calendar(ada))
    relate(ada.linked_contact, activities.REL_SUB_PART_2_ACTIVITY, meeting)
    relate(organisations[name], activities.REL_SUB_ACTIVITY_SUBJECT, meeting)
