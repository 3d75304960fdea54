"""Ada's saved links, oldest first. Every site is made up."""

from buku import BukuDb, parse_tags

# Address | title | tags | description
LINKS = """
slowoven.example/sourdough | Beginner's sourdough loaf | recipes, baking | Start the night before.
citybus.example/routes/27 | Route 27 bus timetable | transport | Last one back is at 23:10.
weeknight.example/dal | Red lentil dal | recipes, vegetarian | Double the ginger.
oakfield-dental.example/book | Oakfield Dental appointments | health | Ask for Dr Imani.
plotnotes.example/tomatoes | Growing tomatoes in pots | gardning | Feed weekly once they flower.
railsaver.example/sleepers | Night trains across Europe | travel, transport |
weeknight.example/chicken | Lemon chicken traybake | recipes | 40 minutes at 200 C.
fixitshed.example/radiator | How to bleed a radiator | house, diy | The key is in the hall drawer.
longform.example/lighthouses | The last lighthouse keepers | to-read |
slowoven.example/banana-bread | Banana bread | recipes, baking | Use half the sugar.
dealbarn.example/winter-sale | Dealbarn winter sale | shopping | Ended in January.
dealbarn.example/orders | Dealbarn order history | shopping |
casa-amarela.example/rooms | Casa Amarela guesthouse, Lisbon | travel, portugal | Booking reference KX4821. Check in after 3.
casa-do-rio.example/rooms | Casa do Rio guesthouse, Porto | travel, portugal | Booking reference PT7730. No lift.
soupkettle.example/minestrone | Winter minestrone | recipes, vegetarian | Freezes well.
pennywise.example/pensions | Pensions explained in plain English | money | Sam recommended this.
plotnotes.example/compost | Starting a compost heap | gardning |
townlibrary.example/old/catalogue | Town library catalogue | books |
weeknight.example/noodles | Peanut noodles | recipes, vegetarian |
stretchwell.example/v/5521 | Untitled video | health | Ten minutes of stretches for the lower back.
soupkettle.example/leek | Leek and potato soup | recipes, vegetarian |
spokeworks.example/guides/flat-tyre | Fixing a bicycle puncture | cycling, diy | Clear photos of each step.
spokeworks.example/guides/brakes | Adjusting bicycle brakes | cycling, diy |
slowoven.example/focaccia | Rosemary focaccia | recipes, baking |
council.example/bins | Bin collection days | house | Recycling is every other Tuesday.
longform.example/octopus | What an octopus knows | to-read, science |
weeknight.example/fish-pie | Easy fish pie | recipes | Dad's favourite.
plotnotes.example/roses | When to prune roses | gardning | Late February.
pennywise.example/tax-return | Tax return checklist | money |
slowoven.example/crumble | Apple crumble | recipes, baking |
hillpaths.example/ridge | Five Stones ridge walk | walking | 14 km. Park behind the church.
weeknight.example/shakshuka | Shakshuka for two | recipes, vegetarian |
wordnest.example/portuguese | Portuguese phrases for visitors | portugal |
soupkettle.example/ramen | Miso ramen at home | recipes |
riverside-cinema.example/listings | Riverside Cinema listings | | Cheap seats on Mondays.
weeknight.example/risotto | Mushroom risotto | recipes, vegetarian |
"""

database = BukuDb(dbfile="./links.db")
for line in LINKS.strip().splitlines():
    address, title, tags, description = (part.strip() for part in line.split("|"))
    database.add_rec(f"https://{address}", title, parse_tags([tags]), description, fetch=False)
database.close()
