import os
from datetime import UTC, date, datetime

from byro.bookkeeping.models import Transaction
from byro.bookkeeping.special_accounts import SpecialAccounts
from byro.common.models import Configuration
from byro.mails.models import EMail
from byro.members.models import Member, Membership
from django.contrib.auth.models import User

# Name, street, phone, the month of joining, monthly fee.
MEMBERS = [
    ("Hannah Brook", "4 Mill Lane", "555-0131", "2024-03", 8),
    ("Isaac Mensah", "17 Orchard Row", "555-0148", "2024-03", 8),
    ("Judith Crane", "2 Chapel Yard", "555-0152", "2024-06", 14),
    ("Karim Haddad", "91 Station Road", "555-0166", "2024-09", 8),
    ("Lena Fischer", "33 Weir Street", "555-0173", "2024-10", 5),
    ("Martin Doyle", "8 Tanner Close", "555-0185", "2025-01", 8),
    ("Nadia Petrova", "60 Canal Walk", "555-0190", "2025-02", 8),
    ("Oscar Brook", "4 Mill Lane", "555-0137", "2025-04", 5),
    ("Priya Nair", "12 Larch Avenue", "555-0114", "2025-04", 8),
    ("Quentin Marsh", "5 Ferry Steps", "555-0127", "2025-05", 8),
    ("Rosa Almeida", "28 Kiln Street", "555-0109", "2025-08", 10),
]
# To, subject, text.
OUTBOX = [
    ("karim@example.org", "Your shed key", "Hello Karim, your key is ready. Ask for it on Saturday."),
    ("lena@example.org", "Hosepipe left running", "Hello Lena, the hose by your plot was left on overnight."),
    ("judith@example.org", "Agenda for the spring meeting", "Hello Judith, do you have anything to add?"),
]
FIELDS = ["member__number", "member__name", "member__address", "member__email"]
FIELDS += ["membership__start", "membership__interval", "membership__amount"]
BY = "internal: seed"


def pay(member, day, amount, memo, account):
    payment = Transaction.objects.create(value_datetime=day, user_or_context=BY)
    payment.debit(account=SpecialAccounts.bank, amount=amount, memo=memo, user_or_context=BY)
    payment.credit(account=account, member=member, amount=amount, user_or_context=BY)


User.objects.create_superuser("ada", "ada@example.org", os.environ["PASSWORD"])
settings = Configuration.get_solo()
settings.name, settings.address = "Willow Bank Garden Association", "1 Towpath\nEastmere"
settings.language, settings.currency = "en", "EUR"
settings.mail_from = settings.backoffice_mail = "office@example.org"
settings.registration_form = [{"name": name, "position": place} for place, name in enumerate(FIELDS, 1)]
settings.save()
for number, (name, street, phone, joined, fee) in enumerate(MEMBERS, 1):
    first = name.split()[0]
    member = Member.objects.create(
        number=str(number),
        name=name,
        direct_address_name=first,
        order_name=name.split()[1],
        address=f"{street}\nEastmere",
        email=f"{first.lower()}@example.org",
    )
    member.profile_profile.phone_number = phone
    member.profile_profile.save()
    end = date(2025, 10, 31) if first == "Quentin" else None
    Membership.objects.create(member=member, start=date.fromisoformat(f"{joined}-01"), end=end, interval=1, amount=fee)
    member.log(BY, ".created")
    member.update_liabilites()
    day, paid = (datetime(2025, 9, 2, tzinfo=UTC), 11) if end else (datetime.now(UTC), -member.balance)
    pay(member, day, paid, f"Fees, {name}", SpecialAccounts.fees_receivable)
    if first == "Judith":
        pay(member, datetime(2025, 11, 4, tzinfo=UTC), 175, "Gift towards the greenhouse", SpecialAccounts.donations)
for to, subject, text in OUTBOX:
    EMail.objects.create(to=to, subject=subject, text=text)
