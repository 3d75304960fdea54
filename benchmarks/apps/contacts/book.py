from pathlib import Path
from typing import ClassVar

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String, Text
from sqlalchemy.orm import relationship

FIELDS = ["name", "contact_group", "mobile", "email", "address", "birthday", "favourite", "notes"]


class ContactGroup(Model):
    __tablename__ = "contact_group"
    id = Column(Integer, primary_key=True)
    name = Column(String(50), unique=True, nullable=False)

    def __repr__(self):
        return self.name


class Contact(Model):
    __tablename__ = "contact"
    id = Column(Integer, primary_key=True)
    name = Column(String(80), nullable=False)
    mobile = Column(String(20))
    email = Column(String(80))
    address = Column(String(120))
    birthday = Column(Date)
    favourite = Column(Boolean, default=False)
    notes = Column(Text)
    contact_group_id = Column(Integer, ForeignKey("contact_group.id"), nullable=False)
    contact_group = relationship("ContactGroup")

    def __repr__(self):
        return self.name


class ContactView(ModelView):
    datamodel = SQLAInterface(Contact)
    route_base = "/contacts"
    list_columns: ClassVar = ["name", "mobile", "contact_group.name"]
    add_columns = edit_columns = show_columns = FIELDS
    label_columns: ClassVar = {"contact_group.name": "Group", "contact_group": "Group"}
    base_order = ("name", "asc")
    page_size = 15


class GroupView(ModelView):
    datamodel = SQLAInterface(ContactGroup)
    route_base = "/contact-groups"
    related_views: ClassVar = [ContactView]


app = Flask(__name__)
app.config.update(
    SECRET_KEY="practice",
    APP_NAME="Address book",
    SQLALCHEMY_DATABASE_URI=f"sqlite:///{Path.cwd() / 'contacts.db'}",
)
db = SQLA(app)
with app.app_context():
    builder = AppBuilder(app, db.session)
    builder.add_view(ContactView, "List Contacts", icon="fa-envelope", category="Contacts")
    builder.add_view(GroupView, "Contact Groups", icon="fa-folder-open", category="Contacts")
