"""A bookshop: search, sort, cart, login and checkout. The cart and the login live in a cookie."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from assistant.demo.catalogue import BOOKS, GENRES, SORTS, Book, find
from assistant.demo.fields import ADDRESS, EMAIL, NAME, PHONE, Field, read

PAGE_SIZE = 8
LOGIN = (replace(EMAIL, wide=True), Field("password", "Password", "password", "current-password", wide=True))
CHECKOUT = (*NAME, EMAIL, PHONE, *(replace(field, required=True) for field in ADDRESS))


@dataclass(frozen=True)
class Order:
    titles: tuple[str, ...]
    total: Decimal
    details: dict[str, str]


def site(orders: list[Order]) -> Blueprint:
    pages = Blueprint("bookshop", __name__, url_prefix="/books")
    pages.context_processor(_visitor)
    _add_shelves(pages)
    _add_cart(pages)
    _add_login(pages)
    _add_checkout(pages, orders)
    return pages


def _cart() -> list[Book]:
    return [BOOKS[id] for id in session.get("cart", []) if id in BOOKS]


def _total() -> Decimal:
    return sum((book.price for book in _cart()), Decimal("0.00"))


def _visitor() -> dict[str, Any]:
    return {"cart": _cart(), "total": _total(), "account": session.get("account")}


def _add_shelves(pages: Blueprint) -> None:
    @pages.get("")
    def shelves() -> str:
        asked = {name: request.args.get(name, "") for name in ("q", "genre", "sort")}
        found = find(asked["q"], asked["genre"], asked["sort"])
        last = max(1, math.ceil(len(found) / PAGE_SIZE))
        page = min(max(1, request.args.get("page", 1, type=int)), last)
        books = found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        return render_template(
            "bookshop/shelves.html",
            asked=asked,
            books=books,
            count=len(found),
            page=page,
            last=last,
            genres=GENRES,
            sorts=SORTS,
        )

    @pages.get("/<int:id>")
    def book(id: int) -> str:
        return render_template("bookshop/book.html", book=BOOKS.get(id) or abort(404))


def _add_cart(pages: Blueprint) -> None:
    @pages.get("/cart")
    def cart() -> str:
        return render_template("bookshop/cart.html")

    @pages.post("/cart/add/<int:id>")
    def add(id: int) -> ResponseReturnValue:
        book = BOOKS.get(id) or abort(404)
        session["cart"] = [*session.get("cart", []), id]
        flash(f"Added {book.title} to your cart.")
        return redirect(url_for(".cart"), 303)

    @pages.post("/cart/remove/<int:id>")
    def remove(id: int) -> ResponseReturnValue:
        session["cart"] = [book.id for book in _cart() if book.id != id]
        return redirect(url_for(".cart"), 303)


def _add_login(pages: Blueprint) -> None:
    passwords: dict[str, str] = {}

    @pages.get("/login")
    def login() -> str:
        return render_template("bookshop/login.html", fields=LOGIN, values={}, faults={})

    @pages.post("/login")
    def log_in() -> ResponseReturnValue:
        values, faults = read(LOGIN, request.form)
        if not faults and passwords.setdefault(values["email"], values["password"]) != values["password"]:
            faults["password"] = "That password is wrong."
        if faults:
            return render_template("bookshop/login.html", fields=LOGIN, values=values, faults=faults), 422
        session.permanent = True
        session["account"] = values["email"]
        flash("You are logged in.")
        return redirect(url_for(".shelves"), 303)

    @pages.post("/logout")
    def log_out() -> ResponseReturnValue:
        session.clear()
        return redirect(url_for(".shelves"), 303)


def _add_checkout(pages: Blueprint, orders: list[Order]) -> None:
    @pages.route("/checkout", methods=["GET", "POST"])
    def checkout() -> ResponseReturnValue:
        if not _cart():
            return redirect(url_for(".cart"), 303)
        if request.method == "GET":
            return render_template("bookshop/checkout.html", fields=CHECKOUT, values={}, faults={})
        values, faults = read(CHECKOUT, request.form)
        if faults:
            return render_template("bookshop/checkout.html", fields=CHECKOUT, values=values, faults=faults), 422
        orders.append(Order(tuple(book.title for book in _cart()), _total(), values))
        session.pop("cart")
        return redirect(url_for(".order", number=len(orders)), 303)

    @pages.get("/orders/<int:number>")
    def order(number: int) -> str:
        if not 1 <= number <= len(orders):
            abort(404)
        return render_template("bookshop/order.html", number=number, order=orders[number - 1])
