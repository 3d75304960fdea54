"""Calibre-Web expects a library that Calibre made. This makes one from Calibre-Web's own description of the tables."""

import os
import sys
from datetime import datetime
from pathlib import Path
from uuid import uuid4

import calibreweb
from sqlalchemy import Float, create_engine
from sqlalchemy.orm import Session
from werkzeug.security import generate_password_hash

sys.path.insert(0, calibreweb.__path__[0])
from cps import config_sql, db, ub

# Title, author, year, stars, tag, publisher, description.
BOOKS = [
    ("The Salt Road", "Mara Ellison", 2014, 4, "Travel", "Harbour Press", "On foot from Trapani to the Alps."),
    ("Winter Ferries", "Mara Ellison", 2019, 5, "Travel", "Harbour Press", "A season among the northern islands."),
    ("A Map of Small Rivers", "Mara Ellison", 2009, 3, "Nature", "Fernhill Books", "Twelve streams, source to sea."),
    ("The Clockmaker's Alibi", "Tobias Wren", 2021, 4, "Mystery", "Lantern House", "Every clock stopped at ten."),
    ("Death at Low Tide", "Tobias Wren", 2017, 2, "Mystery", "Lantern House", "Inspector Vale's first case."),
    ("Bread for Busy People", "Nadia Karim", 2020, 5, "Cooking", "Copper Pot", "Forty loaves with no kneading."),
    ("Soups of the World", "Nadia Karim", 2012, 3, "Cooking", "Copper Pot", ""),
    ("Orbit of Glass", "Jun Takeda", 2016, 4, "Science Fiction", "Meridian Editions", "A station that forgets."),
    ("Tax Returns Made Easy", "Colin Marsh", 2008, 1, "Finance", "Ledger and Quill", "A guide to the paper form."),
]


def one(session, kind, *arguments):
    """The row that is made of these arguments. The first of them is unique."""
    column = "rating" if kind is db.Ratings else "name"
    return session.query(kind).filter_by(**{column: arguments[0]}).first() or kind(*arguments)


Path("books").mkdir()
engine = create_engine("sqlite:///books/metadata.db", execution_options={"schema_translate_map": {"calibre": None}})
db.Books.__table__.c.series_index.type = Float()  # As Calibre has it.
db.Base.metadata.create_all(engine)
with Session(engine, autoflush=False) as session:
    session.add(db.Library_Id(uuid=str(uuid4())))
    for number, (title, author, year, stars, tag, publisher, description) in enumerate(BOOKS, 1):
        sorted_author = ", ".join(reversed(author.split()))
        path, added = f"{author}/{title} ({number})", datetime(2024, number, 5)
        Path("books", path).mkdir(parents=True)
        Path("books", path, f"{title} - {author}.txt").write_text(title)
        book = db.Books(title, title, sorted_author, added, datetime(year, 6, 1), 1.0, added, path, None, [], [])
        book.uuid = str(uuid4())
        book.authors = [one(session, db.Authors, author, sorted_author)]
        book.tags = [one(session, db.Tags, tag)]
        book.ratings = [one(session, db.Ratings, 2 * stars)]
        book.publishers = [one(session, db.Publishers, publisher, publisher)]
        book.comments = [db.Comments(f"<p>{description}</p>", number)] if description else []
        book.data = [db.Data(number, "TXT", len(title), f"{title} - {author}")]
        session.add(book)
        session.commit()

ub.init_db("app.db")
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(".")[0])
ub.session.query(config_sql._Settings).update({"config_calibre_dir": "books", "config_ratelimiter": False})
ada = ub.session.query(ub.User).filter_by(name="admin").one()
ada.name, ada.email, ada.password = "ada", "ada@example.org", generate_password_hash(os.environ["PASSWORD"])
ada.sidebar_view &= ~ub.constants.DETAIL_RANDOM  # Every run meets the same front page.
ub.session.add_all(ub.Shelf(name=name, user_id=ada.id, is_public=0) for name in ["Holiday", "Book club"])
ub.session.commit()
