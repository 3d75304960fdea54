import os
from datetime import date

from book import Contact, ContactGroup, app, builder, db
from flask_appbuilder import Model

GROUPS = ["Family", "Friends", "Work", "Tradespeople", "Neighbours", "Choir", "Evening class"]
# Name, group, address, birthday, notes.
PEOPLE = [
    ("Alice Thornton", "Friends", "12 Larch Avenue, Leeds", "1988-06-14", ""),
    ("Ben Okoro", "Work", "", "", "Accounts, second floor."),
    ("Bridget Lovell", "Family", "3 Harbour Terrace, Whitby", "1957-11-02", ""),
    ("Carlos Mendes", "Choir", "", "", "Tenor."),
    ("Dana Whitfield", "Work", "", "", ""),
    ("Dev Kapoor", "Friends", "80 Canal Wharf, Leeds", "1990-01-27", ""),
    ("Edith Crane", "Neighbours", "16 Elm Road, Leeds", "", "Has our spare key."),
    ("Frank Dobson", "Tradespeople", "", "", "Plumber. The call-out charge is 65 pounds."),
    ("Gary Pruitt", "Tradespeople", "", "", "Roofer."),
    ("Hana Sato", "Choir", "", "1979-04-09", "Alto."),
    ("Imogen Reed", "Friends", "5 Priory Walk, York", "", ""),
    ("Jonas Weber", "Work", "", "", ""),
    ("Leo Lovell", "Family", "", "2001-08-19", ""),
    ("Marta Kowalska", "Choir", "", "", "Keeps the music."),
    ("Nadia Farouk", "Friends", "", "", ""),
    ("Owen Price", "Neighbours", "20 Elm Road, Leeds", "", ""),
    ("Sam Ellison", "Work", "", "", ""),
    ("Sam Rutherford", "Friends", "", "1986-12-05", ""),
    ("Tessa Boyd", "Choir", "", "", "Soprano."),
    ("Victor Hale", "Tradespeople", "", "", "Electrician."),
    ("Yasmin Clarke", "Friends", "47 Foundry Street, Sheffield", "1991-09-23", ""),
]

with app.app_context():
    Model.metadata.create_all(db.engine)
    admin = builder.sm.find_role("Admin")
    builder.sm.add_user("ada", "Ada", "Lovell", "ada@example.org", admin, os.environ["PASSWORD"])
    groups = {name: ContactGroup(name=name) for name in GROUPS}
    db.session.add_all(groups.values())
    for number, (name, group, address, birthday, notes) in enumerate(PEOPLE):
        contact = Contact(name=name, contact_group=groups[group], address=address, notes=notes)
        contact.mobile = f"07700 900{103 + 41 * number}"
        contact.email = f"{name.lower().replace(' ', '.')}@example.org"
        contact.birthday = date.fromisoformat(birthday) if birthday else None
        db.session.add(contact)
    db.session.commit()
