import re
from decimal import Decimal
from urllib.parse import urlsplit

import httpx
import pytest

from assistant.demo import Received, practice_sites

ADA = {"first_name": "Ada", "last_name": "Quill", "email": "ada@example.org"}
HOME = {"street": "1 Mill Lane", "city": "Leeds", "postal_code": "LS1 4AB", "country": "United Kingdom"}
LOGIN = {"email": "ada@example.org", "password": "hunter2"}


@pytest.fixture
def visitor(practice):
    with httpx.Client(base_url=practice.url, follow_redirects=True, trust_env=False) as client:
        yield client


def test_a_taken_port_gives_way_to_a_free_one(practice):
    with practice_sites(urlsplit(practice.url).port) as second:
        assert second.url != practice.url
        assert "Dog-Ear Books" in httpx.get(second.url, trust_env=False).text


def test_a_sign_up_is_recorded(practice, visitor):
    assert "Thank you, Ada" in visitor.post("/signup", data=ADA).text
    assert practice.posts == [Received("POST", "/signup", ADA)]
    assert practice.signups[0].items() >= {**ADA, "newsletter": ""}.items()


def test_a_faulty_sign_up_names_each_fault_and_keeps_the_values_as_text(practice, visitor):
    page = visitor.post("/signup", data={"first_name": '"><b>', "email": "ada", "shirt_size": "Huge"}).text
    for fault in ("Last name is required.", "Email is not valid.", "T-shirt size is not valid."):
        assert fault in page
    assert 'value="&#34;&gt;&lt;b&gt;"' in page
    assert practice.signups == []


def test_books_are_searched_filtered_sorted_and_paged(visitor):
    best = visitor.get("/books?q=GARDEN&sort=best").text
    assert "4 found" in best
    assert best.index("The Night Garden") < best.index("A Garden on the Fire Escape")
    assert "1 found" in visitor.get("/books?q=garden&genre=Mystery").text
    assert "Page 2 of 2" in visitor.get("/books?page=99&sort=nonsense").text
    assert "<b>" not in visitor.get("/books?q=<b>").text


def test_an_order_holds_the_cart_and_its_total_and_is_placed_once(practice, visitor):
    for path in ("add/4", "add/4", "add/2", "remove/2"):
        visitor.post(f"/books/cart/{path}")
    assert "Street address is required." in visitor.post("/books/checkout", data=ADA).text
    assert "Order 1 is placed" in visitor.post("/books/checkout", data=ADA | HOME).text
    assert "Your cart is empty" in visitor.post("/books/checkout", data=ADA | HOME).text
    [order] = practice.orders
    assert (order.titles, order.total) == (("The Night Garden",) * 2, Decimal("29.98"))


def test_a_login_checks_the_password_and_outlives_the_server(visitor):
    visitor.post("/books/login", data=LOGIN)
    assert "password is wrong" in visitor.post("/books/login", data=LOGIN | {"password": "other"}).text
    assert all(cookie.expires for cookie in visitor.cookies.jar)
    with practice_sites(port=0) as restarted:
        assert "Logged in as ada@example.org" in visitor.get(f"{restarted.url}/books").text


@pytest.mark.parametrize("path", ["/books/999", "/books/orders/0", "/nowhere"])
def test_what_does_not_exist_is_not_found(visitor, path):
    assert visitor.get(path).status_code == 404


def test_every_link_of_every_site_leads_somewhere(visitor):
    paths = ["/"]
    for path in paths:
        page = visitor.get(path)
        assert page.status_code == 200, path
        paths += set(re.findall(r'href="(/[^"?#]*)"', page.text)) - set(paths)
    assert {"/almanac/distances", "/university/staff/2", "/wiki/marrow-bay", "/mail/2"} <= set(paths)


@pytest.mark.parametrize(
    ("query", "path"),
    [
        ("Skerry Rovers Port Ansel United score", "/almanac/scores"),
        ("distance from Skerry to Tolland", "/almanac/distances"),
        ("Gannet Rock Lighthouse", "/wiki/gannet-rock-lighthouse"),
    ],
)
def test_the_search_engine_puts_the_right_page_first_and_leaves_no_trace(practice, visitor, query, path):
    page = visitor.get(practice.search_engine.format(query=query)).text
    assert re.findall(r'<h2><a href="(.*?)"', page)[0] == path
    assert [each.path for each in practice.received] == ["/search"]


def test_fares_follow_the_trip_and_the_cabin(visitor):
    search = "/flights?from=Lisbon (LIS)&to=hel&depart=2030-01-07&cabin=business"
    one_way = visitor.get(f"{search}&trip=one-way").text
    assert "€518" in one_way
    assert "Puffin" not in one_way
    assert "Puffin" in visitor.get(f"{search.replace('business', 'economy')}&trip=one-way").text
    assert "Choose a return date" in visitor.get(search).text
    assert "€1036" in visitor.get(f"{search}&back=2030-01-14").text


def test_hotels_are_priced_for_the_stay(visitor):
    assert "€296 in all" in visitor.get("/hotels?where=Lisbon&checkin=2030-11-02&checkout=2030-11-04").text
    assert "must be after" in visitor.get("/hotels?checkin=2030-11-02&checkout=soon").text


def test_issue_filters_add_up(visitor):
    assert "Issues: 2" in visitor.get("/issues?state=open&label=bug&assignee=priya").text
