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
