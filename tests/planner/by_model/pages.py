"""Pages for errands."""

PLANTS = ("Fern 12", "Cactus 7", "Orchid 31")
NOTE = """<title>Requests</title><form method=post action=/send><label>Subject <input name=subject></label>
    <label>Details <textarea name=details></textarea></label><button>Send</button></form>"""


def table(headings, *rows, title="Results"):
    """Cells are parted by "|"."""
    head = "".join(f"<th>{cell}" for cell in headings.split("|"))
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row.split("|")) for row in rows)
    return f"<title>{title}</title><h1>{title}</h1><table><thead><tr>{head}</thead><tbody>{body}</tbody></table>"


def shop(*items):
    """Each item ends in its price. A click is told in `#o`."""
    rows = []
    for item in items or PLANTS:
        name, price = item.rsplit(" ", 1)
        button = f"""<button onclick="o.innerText += '{name.split(",")[0]} is in your cart. '">Add to cart</button>"""
        rows.append(f"<li><b>{name}</b> <span>${price}</span> {button}")
    return f"<title>Market</title><h1>Market</h1><ul>{''.join(rows)}</ul><p id=o>"


async def cart(me):
    return " ".join((await me.page.inner_text("#o")).replace("is in your cart.", "").split())


def form(title, *fields, action="/send"):
    lines = "".join(f"<p><label>{field}</label>" for field in fields)
    return (
        f"<title>{title}</title><h1>{title}</h1><form method=post action={action}>{lines}<button>Save</button></form>"
    )


def sent(site):
    return [one.text for one in site.received()]


def poster(name, path):
    return f"<form method=post action={path}><button>{name}</button></form>"


def listed(site, inside):
    """A list of two events, of which the first has this on its page."""
    site.page(f"<title>Canal Festival</title><h1>Canal Festival</h1>{inside}", "/events/1")
    rows = ["<a href=/events/1>Canal Festival</a>|Wharf", "<a href=/events/2>Quiz Night</a>|Hall"]
    return site.page(table("Event|Place", *rows, title="Events"))


def menu(name, *links):
    """A closed one. Each link is its name and its address."""
    items = "".join(f"<a role=menuitem href={address}>{text}</a>" for text, address in links)
    opener = f"<button aria-haspopup=true onclick='nextSibling.hidden = false'>{name}</button>"
    return f"<div class=dropdown>{opener}<div class=dropdown-menu role=menu hidden>{items}</div></div>"
