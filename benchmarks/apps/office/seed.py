import os
from datetime import date
from decimal import Decimal

from proteus import Model, config

# Name, street, postal code, city, phone and category.
PARTIES = [
    ("Harbour Cafe", "3 Quay Street", "PL4 2AB", "Saltmouth", "01632 960114", "Cafes"),
    ("Harbour View Hotel", "1 Cliff Road", "PL4 7QT", "Saltmouth", "01632 960287", "Hotels"),
    ("The Copper Kettle", "18 Market Place", "TA6 3JD", "Millbridge", "01632 960342", "Cafes"),
    ("Fenwick Garden Centre", "Orchard Lane", "EX9 5RW", "Ottercombe", "01632 960455", "Shops"),
    ("Greystones Guest House", "42 Station Road", "TA6 8LN", "Millbridge", "01632 960519", "Hotels"),
    ("Larkin's Deli", "7 Fore Street", "EX2 4HP", "Kingsweir", "01632 960673", "Shops"),
    ("Museum Tea Room", "2 Castle Hill", "EX2 1CC", "Kingsweir", "01632 960728", ""),
    ("Old Mill Bakery", "9 Weir Lane", "TA6 2BB", "Millbridge", "01632 960891", "Shops"),
]
PRODUCTS = {
    "Assam 500 g": "11.40",
    "Assam 1 kg": "20.80",
    "Earl Grey 500 g": "12.60",
    "Darjeeling 250 g": "14.75",
    "Peppermint 250 g": "6.20",
    "Rooibos 500 g": "9.30",
    "Steel infuser": "3.50",
}
# Customer, their reference, day of March, buttons pressed, and the quantities.
SALES = [
    ("Harbour View Hotel", "HV-2210", 3, ["quote", "confirm"], {"Assam 1 kg": 12, "Earl Grey 500 g": 6}),
    ("The Copper Kettle", "CK-88", 5, ["quote", "confirm"], {"Darjeeling 250 g": 4, "Steel infuser": 10}),
    ("Fenwick Garden Centre", "FG-5071", 10, ["quote"], {"Peppermint 250 g": 24, "Rooibos 500 g": 18}),
    ("Larkin's Deli", "LD-19", 11, ["quote"], {"Earl Grey 500 g": 8}),
    ("Greystones Guest House", "GG-7", 12, ["quote"], {"Assam 500 g": 5}),
    ("Harbour Cafe", "HC-301", 14, [], {"Assam 1 kg": 3, "Peppermint 250 g": 4}),
]


def new(model, **values):
    record = Model.get(model)(**values)
    record.save()
    return record


session = config.set_trytond("office")
User = Model.get("res.user")
pound = new("currency.currency", name="Pound Sterling", code="GBP", symbol="£")
company = new("company.company", party=new("party.party", name="Lodeside Teas"), currency=pound)
ada = User(name="Ada", login="ada", password=os.environ["PASSWORD"])
ada.groups.extend(
    Model.get("res.group").find([("name", "in", ["Sales", "Party Administration", "Product Administration"])])
)
for user in (ada, User(session.user)):
    user.companies.append(Model.get("company.company")(company.id))
    user.company = company
    user.save()
session._context = User.get_preferences(True, session.context)

# Confirming a sale makes no invoice and no shipment, so no accounts are needed.
settings = Model.get("sale.configuration")(1)
settings.sale_invoice_method = settings.sale_shipment_method = "manual"
settings.save()

categories = {name: new("party.category", name=name).id for name in ("Cafes", "Hotels", "Shops")}
parties = {}
for name, street, postal_code, city, phone, category in PARTIES:
    party = parties[name] = Model.get("party.party")(name=name)
    (address,) = party.addresses
    address.street, address.postal_code, address.city = street, postal_code, city
    party.contact_mechanisms.new(type="phone", value=phone)
    if category:
        party.categories.append(Model.get("party.category")(categories[category]))
    party.save()

(unit,) = Model.get("product.uom").find([("name", "=", "Unit")])
goods = new("product.category", name="Goods", accounting=True)
products = {}
for name, price in PRODUCTS.items():
    template = Model.get("product.template")(name=name, type="goods", default_uom=unit, account_category=goods)
    template.salable, template.list_price = True, Decimal(price)
    template.save()
    (products[name],) = template.products

for customer, reference, day, buttons, quantities in SALES:
    sale = Model.get("sale.sale")(party=parties[customer], reference=reference, sale_date=date(2025, 3, day))
    for name, quantity in quantities.items():
        line = sale.lines.new()
        line.product, line.quantity = products[name], quantity
    sale.save()
    for button in buttons:
        sale.click(button)
