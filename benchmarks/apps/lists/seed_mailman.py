from email import message_from_string

from mailman.app.lifecycle import create_list
from mailman.app.moderator import hold_message
from mailman.config import config
from mailman.core.initialize import initialize
from mailman.email.message import Message
from mailman.interfaces.domain import IDomainManager
from mailman.interfaces.mailinglist import SubscriptionPolicy
from mailman.interfaces.member import MemberRole
from mailman.interfaces.subscriptions import ISubscriptionManager
from mailman.interfaces.usermanager import IUserManager
from mailman.utilities.datetime import now
from zope.component import getUtility

initialize()
getUtility(IDomainManager).add("example.org", "Lode Rowing Club")


def person(name, email):
    user = getUtility(IUserManager).create_user(email, name)
    [address] = user.addresses
    address.verified_on = now()
    user.preferred_address = address
    return address


people = {
    name.split()[0]: person(name, email)
    for name, email in [
        ("Ada Byron", "ada@example.org"),
        ("Sam Okafor", "sam@example.net"),
        ("Ines Duarte", "ines@example.net"),
        ("Tom Reed", "tom@example.net"),
        ("Priya Nair", "priya@example.net"),
        ("Marek Novak", "marek@example.net"),
        ("Leo Marsh", "leo@example.net"),
        ("Hana Sato", "hana@example.net"),
    ]
}
lists = {}
for name, description, members in [
    ("announce", "News for the whole club", "Ada Sam Ines Tom Priya Marek Leo Hana"),
    ("committee", "Committee business", "Ada Ines Priya"),
    ("racing", "Crews, training and regattas", "Ada Sam Tom Marek Leo Hana"),
    ("social", "Suppers and outings", "Ada Sam Ines Tom Hana"),
]:
    lists[name] = each = create_list(f"{name}@example.org", owners=["ada@example.org"])
    each.description = description
    for member in members.split():
        each.subscribe(people[member], send_welcome_message=False)
lists["racing"].subscribe(people["Marek"], MemberRole.moderator)

lists["committee"].subscription_policy = SubscriptionPolicy.moderate
for address in (people["Leo"], person("Victor Crane", "victor@example.com")):
    ISubscriptionManager(lists["committee"]).register(address, pre_verified=True, pre_confirmed=True)

for number, (name, sender, subject, body) in enumerate(
    [
        ("social", "deals@example.com", "Cheap watches", "Half price this week only."),
        ("social", "priya@example.net", "Quiz night", "Who would like to make up a team?"),
        ("racing", "secretary@example.com", "Regatta entries", "The fee is 37 pounds a boat."),
    ]
):
    text = f"From: {sender}\nTo: {name}@example.org\nSubject: {subject}\nMessage-ID: <{number}@example.org>\n\n{body}\n"
    hold_message(lists[name], message_from_string(text, Message), reason="The message is not from a list member")
config.db.commit()
