from pathlib import Path

SECTIONS = ["Vegetables", "Fruit", "Jobs", "Admin"]
SETTINGS = {"SiteTitle": "Plot 14", "SiteSubtitle": "an allotment notebook", "DefaultTiddlers": "Home"}
# Title, tags, text.
NOTES = [
    ("Home", "", "Everything about the allotment.\n\n" + "\n".join(f"* [[{name}]]" for name in SECTIONS)),
    *((name, "", f'<<list-links "[tag[{name}]]">>') for name in SECTIONS),
    ("Potatoes", "Vegetables", "This year's variety is Charlotte. Last year's Maris Piper got blight."),
    ("Leeks", "Vegetables", "Plant them out in June, 15 cm apart."),
    ("Runner beans", "Vegetables", "Sow in May, two to a cane."),
    ("Garlic", "Vegetables", "Plant in November and lift in July."),
    ("Courgettes", "Vegetables", "Three plants are plenty."),
    ("Raspberries", "Fruit", "Cut the canes to the ground in February."),
    ("Gooseberries", "Fruit", "Net them before the pigeons notice."),
    ("Mend the water butt", "Jobs Urgent", "The tap drips."),
    ("Paint the shed", "Jobs", "There is half a tin of green left."),
    ("Shopping list", "Admin", "* Twine\n* Bamboo canes"),
    ("Rent", "Admin", "The plot costs 48 pounds a year, and water is another 12."),
    ("Site rules", "Admin", "No bonfires before dusk. The padlock on the main gate opens with 7316."),
    ("Tools on loan", "Admin", "|!Tool |!Who has it |\n|Wheelbarrow |Maureen |\n|Loppers |Idris |\n|Sieve |Pavel |"),
    ("Old watering rota", "Admin", "Mondays and Thursdays, until the hose was put in."),
    ("Misc", "Admin", "A small pond by the hedge might bring frogs."),
]

folder = Path("tiddlers")
folder.mkdir(exist_ok=True)
for name, text in SETTINGS.items():
    (folder / f"$__{name}.tid").write_text(f"title: $:/{name}\n\n{text}")
for day, (title, tags, text) in enumerate(NOTES, 1):
    stamp = f"202503{day:02}100000000"
    fields = f"created: {stamp}\nmodified: {stamp}\ntags: {tags}\ntitle: {title}\ntype: text/vnd.tiddlywiki"
    (folder / f"{title}.tid").write_text(f"{fields}\n\n{text}")
