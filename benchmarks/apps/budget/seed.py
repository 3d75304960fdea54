import os

from ihatemoney.run import create_app

client, login = create_app().test_client(), ("flat", os.environ["PASSWORD"])


def post(path, **data):
    reply = client.post(f"/api/projects{path}", data=data, auth=login)
    assert reply.status_code == 201, reply.text


post("", id="flat", name="Flat", password=login[1], contact_email="ada@example.org")
for name in ["Ada", "Sam", "Ines", "Tom"]:
    post("/flat/members", name=name)
for what, payer, amount in [("Groceries", 1, 42), ("Electricity", 2, 90), ("Cinema", 3, 27)]:
    post("/flat/bills", date="2026-03-02", what=what, payer=payer, payed_for=[1, 2, 3], amount=amount)
