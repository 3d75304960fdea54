import os

from modoboa.admin.models import Alias, Domain, DomainAlias, Mailbox, Quota
from modoboa.core.models import LocalConfig, User

PRESS, CARDS, FAIR = "fernpress.example", "ferncards.example", "inkfair.example"
# Address, name, megabytes allowed and megabytes used.
PEOPLE = [
    (f"bruno@{PRESS}", "Bruno Keller", 2000, 640),
    (f"carmen@{PRESS}", "Carmen Ortiz", 2000, 1940),
    (f"dev@{PRESS}", "Dev Malhotra", 750, 310),
    (f"greta@{PRESS}", "Greta Lindqvist", 2000, 420),
    (f"hamish@{PRESS}", "Hamish Boyd", 2000, 1130),
    (f"joy@{PRESS}", "Joy Adeyemi", 2000, 260),
    (f"marta@{PRESS}", "Marta Kowalsky", 2000, 780),
    (f"owen@{PRESS}", "Owen Pryce", 1000, 150),
    (f"theo@{PRESS}", "Theo Marsh", 500, 20),
    (f"lena@{CARDS}", "Lena Vogel", 1000, 720),
    (f"sunil@{CARDS}", "Sunil Rao", 1000, 90),
]
# Address, description and recipients.
ALIASES = [
    (f"accounts@{PRESS}", "Invoices and payroll", ["greta", "marta"]),
    (f"info@{PRESS}", "General enquiries", ["joy"]),
    (f"orders@{PRESS}", "New print orders", ["bruno", "carmen"]),
    (f"proofs@{PRESS}", "Artwork for approval", ["bruno", "dev", "joy"]),
    (f"summersale@{PRESS}", "Printed on the July leaflet", ["carmen"]),
    (f"hello@{CARDS}", "The card shop", ["lena"]),
]

config = LocalConfig.objects.get()
config.parameters.set_values(
    dict.fromkeys(["enable_api_communication", "check_new_versions", "send_statistics"], False), app="core"
)
_CHECKS = ["mx", "ipv6_mx", "spf", "dkim", "dmarc", "autoconfig", "dnsbl"]
config.parameters.set_values({f"enable_{check}_checks": False for check in _CHECKS}, app="admin")
# Passwords are kept as typed, so that an errand that sets one can be judged.
config.parameters.set_value("password_scheme", "plain", app="core")
config.save()

ada = User.objects.get(username="ada")
ada.first_name, ada.last_name = "Ada", "Byron"
ada.set_password(os.environ["PASSWORD"])
ada.save()

domains = {}
for name, limit in [(PRESS, None), (CARDS, 350), (FAIR, None)]:
    domains[name] = Domain(name=name, quota=0, default_mailbox_quota=2000, message_limit=limit, enable_dns_checks=False)
    domains[name].save(creator=ada)
DomainAlias(name="fern-press.example", target=domains[PRESS]).save(creator=ada)

addresses = {}
for address, name, allowed, used in PEOPLE:
    local, domain = address.split("@")
    first, last = name.split()
    user = User(username=address, email=address, first_name=first, last_name=last, language="en")
    user.is_active = local != "owen"
    user.set_password(f"{last}-Seeded-41")
    user.save(creator=ada)
    user.role = "SimpleUsers"
    Mailbox(address=local, domain=domains[domain], user=user, quota=allowed).save(creator=ada)
    Quota.objects.filter(username=address).update(bytes=used * 2**20, messages=used * 7)
    addresses[local] = address

for address, description, recipients in ALIASES:
    Alias.objects.create(
        creator=ada,
        address=address,
        domain=domains[address.split("@")[1]],
        description=description,
        recipients=[addresses[local] for local in recipients],
    )
