import os

from roundup import date, instance, password

# Login, name, phone.
PEOPLE = [
    ("ada", "Ada Lovell", "555 0110"),
    ("noor", "Noor Haddad", "555 0147"),
    ("felix", "Felix Brandt", "555 0162"),
    ("wen", "Wen Zhao", "555 0183"),
]
# Title, priority, status, owner, keyword, reporter, first message.
ISSUES = [
    ("Checkout times out with large baskets", "critical", "in-progress", "felix", "payments", "noor", "It hangs."),
    ("Receipt shows the wrong VAT rate", "bug", "testing", "ada", "payments", "wen", "Books should be zero-rated."),
    (
        "Password reset mail never arrives",
        "urgent",
        "in-progress",
        "noor",
        "accounts",
        "felix",
        "Two customers say so.",
    ),
    ("Search ignores accented letters", "bug", "in-progress", "wen", "search", "ada", "Try looking for Bronte."),
    ("Dark theme for the storefront", "wish", "unread", None, "design", "wen", "Several readers have asked."),
    ("Export orders as a spreadsheet", "feature", "unread", None, None, "noor", "The accountant needs it monthly."),
    ("Cover images load slowly", "bug", "unread", None, "design", "felix", "Worst on the new releases page."),
    ("Gift cards cannot be combined", "feature", "deferred", "felix", "payments", "noor", "Only one is accepted."),
    ("Tpyo on the delivery page", "bug", "unread", "wen", None, "ada", "It says recieve in the second line."),
    ("Newsletter form accepts blank addresses", "bug", "unread", "noor", "accounts", "wen", "We have forty of them."),
    ("Stock count goes below zero", "urgent", "need-eg", "felix", None, "noor", "I saw it once, on a preorder."),
    ("Footer overlaps on small phones", "bug", "resolved", "wen", "design", "felix", "The links cannot be tapped."),
]
REPLIES = {
    "Checkout times out with large baskets": ("felix", "I can reproduce it once the basket holds 37 items."),
    "Password reset mail never arrives": ("noor", "Our mail provider, Postwick, is rejecting them as spam."),
}

db = instance.open("tracker").open("admin")
for login, name, phone in PEOPLE:
    secret = password.Password(os.environ["PASSWORD"], config=db.config)
    address = f"{login}@example.org"
    db.user.create(username=login, realname=name, phone=phone, address=address, roles="User", password=secret)
for name in ["accounts", "design", "payments", "search"]:
    db.keyword.create(name=name)


def message(author, text):
    db.setCurrentUser(author)
    return db.msg.create(author=db.user.lookup(author), content=text, date=date.Date())


# The numbers are high, so that none is taken for the answer to "how many".
db.setid("issue", 200)
for title, priority, status, owner, keyword, reporter, text in ISSUES:
    messages = [message(reporter, text)]
    keywords = [keyword] if keyword else []
    issue = db.issue.create(
        title=title,
        priority=priority,
        status=status,
        assignedto=owner and db.user.lookup(owner),
        keyword=keywords,
        messages=messages,
    )
    if title in REPLIES:
        db.issue.set(issue, messages=[*messages, message(*REPLIES[title])])
db.commit()
db.close()
