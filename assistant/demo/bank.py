"""A bank that asks for user name, password and a second factor on separate pages, and whose logins expire."""

import secrets
import time
from dataclasses import dataclass, field

import pyotp
from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

PASSWORD = "harbour-Light5"
KEY = "otpauth://totp/Harbour%20Bank:ada?secret=NBQXEYTPOVZC24DSMFRXI2LDMUWWWZLZ&issuer=Harbour%20Bank"
METHODS = {"app": "Authenticator app", "sms": "Text message", "email": "Email", "push": "Approve on my phone"}
CUSTOMERS = {"ada": ("app",), "ben": ("sms",), "cleo": ("push",), "dev": ("sms", "email", "app", "push")}
STATEMENTS = {"January": "1,204.10", "February": "987.55", "March": "1,530.72"}
_MOST_WRONG_CODES = 3
SENT_CODE_DIGITS = 6
_IDLE_S = 300
_PRIVATE = ("bank.accounts", "bank.statements", "bank.statement", "bank.transfer")


@dataclass
class Attempt:
    """A login that has got past the password."""

    user: str
    method: str = ""
    code: str = ""
    """What was sent by text message or email."""
    number: int = 0
    """What the phone must be given to approve."""
    verdict: str = "waiting"
    wrong_codes: int = 0


@dataclass
class State:
    """What the site has accepted."""

    key: str = KEY
    attempts: list[Attempt] = field(default_factory=list)
    logins: list[str] = field(default_factory=list)
    trusted_devices: int = 0
    transfers: list[dict[str, str]] = field(default_factory=list)
    last_seen: dict[str, float] = field(default_factory=dict)
    """By the token of each live session."""
    pages_left: int | None = None
    """If set, every session expires after so many more pages."""

    def expire(self) -> None:
        self.last_seen.clear()


def site(state: State) -> Blueprint:
    bank = Blueprint("bank", __name__, url_prefix="/bank")
    _add_password_pages(bank, state)
    _add_second_factor(bank, state)
    _add_phone(bank, state)
    _add_accounts(bank, state)
    return bank


def _add_password_pages(bank: Blueprint, state: State) -> None:
    @bank.route("/login", methods=["GET", "POST"])
    def login() -> ResponseReturnValue:
        if request.method == "GET":
            return render_template("bank/login.html", password=PASSWORD, key=state.key)
        session["bank_user"] = request.form["user"].strip().lower()
        return redirect(url_for(".password"))

    @bank.route("/login/password", methods=["GET", "POST"])
    def password() -> ResponseReturnValue:
        user = session.get("bank_user", "")
        if request.method == "GET" or user not in CUSTOMERS or request.form["password"] != PASSWORD:
            return render_template("bank/password.html", user=user, wrong=request.method == "POST")
        session["bank_attempt"] = len(state.attempts)
        state.attempts.append(attempt := Attempt(user))
        return redirect(url_for(".method")) if len(CUSTOMERS[user]) > 1 else _challenge(attempt, *CUSTOMERS[user])

    @bank.post("/logout")
    def log_out() -> ResponseReturnValue:
        state.last_seen.pop(session.pop("bank_token", ""), None)
        return redirect(url_for(".login"))


def _add_second_factor(bank: Blueprint, state: State) -> None:
    @bank.route("/login/method", methods=["GET", "POST"])
    def method() -> ResponseReturnValue:
        attempt = _attempt(state)
        if request.form.get("method") in CUSTOMERS[attempt.user]:
            return _challenge(attempt, request.form["method"])
        return render_template("bank/method.html", methods={name: METHODS[name] for name in CUSTOMERS[attempt.user]})

    @bank.route("/login/code", methods=["GET", "POST"])
    def code() -> ResponseReturnValue:
        attempt = _attempt(state)
        if request.method == "POST":
            given, maker = "".join(request.form.getlist("digit")), pyotp.parse_uri(state.key)
            assert isinstance(maker, pyotp.TOTP)
            if maker.verify(given, valid_window=1) if attempt.method == "app" else given and given == attempt.code:
                state.trusted_devices += "trust" in request.form
                return _let_in(state, attempt)
            attempt.wrong_codes += 1
            if attempt.wrong_codes == _MOST_WRONG_CODES:
                del session["bank_attempt"]
                flash("Too many attempts. Start again.")
                return redirect(url_for(".login"))
        return render_template("bank/code.html", attempt=attempt)

    @bank.route("/login/approval", methods=["GET", "POST"])
    def approval() -> ResponseReturnValue:
        attempt = _attempt(state)
        if request.method == "POST" and attempt.verdict == "approved":
            return _let_in(state, attempt)
        return render_template("bank/approval.html", attempt=attempt)

    @bank.get("/login/verdict")
    def verdict() -> ResponseReturnValue:
        return {"verdict": _attempt(state).verdict}


def _add_phone(bank: Blueprint, state: State) -> None:
    @bank.route("/phone", methods=["GET", "POST"])
    def phone() -> ResponseReturnValue:
        attempt = state.attempts[-1] if state.attempts else None
        if "expire" in request.form:
            state.expire()
            flash("Every login has now expired.")
        elif request.method == "POST" and attempt and attempt.verdict == "waiting":
            matches = request.form.get("number") == str(attempt.number) and "deny" not in request.form
            attempt.verdict = "approved" if matches else "denied"
        return render_template("bank/phone.html", attempt=attempt, methods=METHODS)


def _add_accounts(bank: Blueprint, state: State) -> None:
    @bank.before_request
    def require_login() -> ResponseReturnValue | None:
        if request.endpoint not in _PRIVATE:
            return None
        if state.pages_left == 0:
            state.expire()
        state.pages_left = state.pages_left - 1 if state.pages_left else None
        token = session.get("bank_token")
        if token in state.last_seen and time.monotonic() - state.last_seen[token] < _IDLE_S:
            state.last_seen[token] = time.monotonic()
            return None
        if session.pop("bank_token", None):
            flash("Your session has expired. Log in again to carry on.")
        session["bank_next"] = request.path
        return redirect(url_for(".login"))

    @bank.get("/")
    def accounts() -> str:
        return render_template("bank/accounts.html", transfers=state.transfers)

    @bank.get("/statements")
    def statements() -> str:
        return render_template("bank/statements.html", months=STATEMENTS)

    @bank.get("/statements/<month>")
    def statement(month: str) -> str:
        return render_template("bank/statement.html", month=month, balance=STATEMENTS.get(month) or abort(404))

    @bank.route("/transfer", methods=["GET", "POST"])
    def transfer() -> ResponseReturnValue:
        if request.method == "GET":
            return render_template("bank/transfer.html")
        state.transfers.append({"user": session["bank_user"], **request.form.to_dict()})
        flash("Your transfer is on its way.")
        return redirect(url_for(".accounts"))


def _attempt(state: State) -> Attempt:
    # The cookie outlives the server, and may name an attempt that this one never saw.
    if (number := session.get("bank_attempt", len(state.attempts))) >= len(state.attempts):
        abort(redirect(url_for(".login")))
    return state.attempts[int(number)]


def _challenge(attempt: Attempt, method: str) -> ResponseReturnValue:
    attempt.method = method
    if method == "push":
        attempt.number = 10 + secrets.randbelow(90)
        return redirect(url_for(".approval"))
    if method != "app":
        attempt.code = str(secrets.randbelow(10**SENT_CODE_DIGITS)).zfill(SENT_CODE_DIGITS)
    return redirect(url_for(".code"))


def _let_in(state: State, attempt: Attempt) -> ResponseReturnValue:
    del session["bank_attempt"]
    token = session["bank_token"] = secrets.token_hex()
    session["bank_user"] = attempt.user
    state.last_seen[token] = time.monotonic()
    state.logins.append(attempt.user)
    return redirect(session.pop("bank_next", url_for(".accounts")))
