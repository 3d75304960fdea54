import os

from archivy import app, data
from archivy.models import DataObj, User

NOTES = [
    ("", "Jobs for the weekend", [], "- Clear the gutters\n- Return the library books"),
    ("", "Lentil dal", ["cooking"], "Simmer red lentils with turmeric, then stir in fried cumin."),
    ("", "Untitled thoughts", [], "A scarf for Mum. A star atlas for Leo."),
    ("Home", "Boiler", ["repairs"], "Serviced in October by Fenwick Heating.\n\nKeep the pressure near 1.5 bar."),
    ("Home", "Paint colours", ["decorating"], "Hall: Pale Linen\n\nKitchen: Harbour Mist\n\nBedroom: Soft Heather"),
    ("Home", "Bin days", [], "The black bin goes out on Tuesday.\n\nThe green bin goes out on Friday."),
    ("Home", "Old broadband contract", [], "It ended last spring, and the router went back."),
    ("Home", "New broadband contract", [], "It runs for two years, at 27 pounds a month."),
    ("Recipes", "Flapjacks", ["cooking"], "- 275 g oats\n- 140 g butter\n- 90 g syrup\n\nBake for 25 minutes."),
    ("Recipes", "Tomato sauce", ["cooking"], "Two tins of tomatoes, an onion and a knob of butter."),
    ("Travel", "Lisbon in May", ["holiday"], "We stay at Casa Andorinha.\n\nThe flight's booking reference is QK7R2M."),
    ("Travel", "Whitby weekend", ["holiday"], "We stay at the Gull House.\n\nThe train's booking reference is TB4X9L."),
    ("Work", "Talk outline", [], "Start with the customer's story, and end with the figures."),
]

with app.app_context():
    User(username="ada", password=os.environ["PASSWORD"], is_admin=True).insert()
    for folder, title, tags, text in NOTES:
        data.create_dir(folder)
        DataObj(type="note", path=folder, title=title, tags=tags, content=text).insert()
