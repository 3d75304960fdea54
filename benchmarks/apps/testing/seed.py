"""The tests of a bicycle hire firm's app and website. Everything is made up."""

import os
from datetime import datetime, timedelta

from django.contrib.auth.models import Group, User
from django.contrib.sites.models import Site
from tcms.bugs.models import Bug, Severity
from tcms.core.helpers.comments import add_comment
from tcms.management.models import Build, Classification, Priority, Product, Version
from tcms.testcases.models import Category, TestCase, TestCaseStatus
from tcms.testplans.models import PlanType, TestPlan
from tcms.testruns.models import TestExecutionStatus, TestRun

PEOPLE = ["Ada Lovelace", "Priya Raman", "Tomas Novak", "Wen Zhao", "Marcus Oyelaran", "Ingrid Solberg"]
PRODUCTS = {"Rider App": {"3.1": ["310", "311"], "3.2": ["320", "321", "322"]}, "Website": {"2.0": ["200", "201"]}}
SEVERITIES = {"Minor": "#3f9c35", "Major": "#ec7a08", "Critical": "#cc0000"}

# For each plan, product and version: summary | priority | what to do | what should happen
PLANS = {
    ("Accounts", "Rider App", "3.2"): """
Sign up with an email address | P1 | Register with a new address. | A welcome mail arrives.
Log in with a fingerprint | P2 | Turn on fingerprint login and reopen the app. | The map opens.
Reset a forgotten password | P1 | Ask for a reset link and follow it. | The new password works.
Change the phone number | P3 | Enter a new number and its code. | The profile shows the new number.
Delete an account | P3 | Delete the account from the profile. | Logging in is refused.
""",
    ("Payments", "Rider App", "3.2"): """
Pay with a saved card | P1 | End a ride and pay with the card ending 4417. | The ride shows as paid.
Pay with an expired card | P2 | Pay with the card ending 0069. | The app asks for another card.
Apply a promo code | P2 | Enter the code PEDAL35 before paying. | The fare drops by 35%.
Reject a used promo code | P3 | Enter the code WELCOME10 twice. | The second try is refused.
Refund a cancelled ride | P2 | Cancel within two minutes of unlocking. | The unlock fee is returned.
Download a receipt | P3 | Open a past ride and save its receipt. | A PDF shows the fare and the tax.
""",
    ("Riding", "Rider App", "3.2"): """
Unlock a bike by QR code | P1 | Scan the code on the handlebar. | The lock opens within five seconds.
Unlock a bike by number | P2 | Type the number on the frame. | The lock opens within five seconds.
Reserve a bike | P2 | Reserve the nearest bike. | It is held for ten minutes.
Pause a ride | P3 | Pause, wait a minute and resume. | The lock closes and opens again.
End a ride outside the zone | P1 | Try to park beyond the boundary. | The app warns of the fee.
Report a damaged bike | P4 | Send a report with a photo. | The bike leaves the map.
""",
    ("Website smoke tests", "Website", "2.0"): """
Home page loads | P1 | Open the home page. | The prices and the map are shown.
Buy a gift voucher | P2 | Buy a voucher for 20 pounds. | The voucher arrives by mail.
Send the contact form | P3 | Fill in the form and send it. | Support receives the message.
""",
}

# Summary | plan | build | tester | days ago | a letter for each result: passed, failed, blocked or idle
RUNS = """
Payments on build 320 | Payments | 320 | priya | 21 | PFPPPP
Riding on build 320 | Riding | 320 | tomas | 20 | PPPFPP
Website launch check | Website smoke tests | 200 | wen | 14 | PPP
Payments on build 321 | Payments | 321 | priya | 9 | PPPPFP
Accounts on Android | Accounts | 322 | ada | 2 | PIIII
Accounts on iPhone | Accounts | 322 | ada | 2 | PPIII
Riding on build 322 | Riding | 322 | ada | 1 | PIIIBI
"""

# Summary | build | severity | assignee | state | description, then comments
BUGS = """
Expired card is accepted | 320 | Critical | marcus | closed | The ride shows as paid. | Fixed in 321.
Paused ride keeps charging | 320 | Major | tomas | closed | The fare rises at the full rate. | Fixed in 321.
Refund is paid twice | 321 | Critical | marcus | open | Cancelling a ride returns the unlock fee two times.
Map freezes when zooming out | 321 | Major | tomas | open | It takes about ten seconds to recover.
Map pins overlap at large stations | 321 | Minor | tomas | open | Seen at the railway station.
Receipt shows the wrong currency | 321 | Major | marcus | open | Rides in Leeds are shown in euros.
Receipt has no company address | 321 | Minor | marcus | open | Business riders need it for expenses.
Dark mode hides the ride timer | 322 | Minor | ingrid | open | The digits are black on dark grey.
Torch stays on after scanning | 322 | Minor | wen | open | It goes off only when the app is closed.
Voucher mail lands in spam | 200 | Major | wen | open | Seen with two mail providers.
Footer links are misaligned | 200 | Minor | priya | open | Only on narrow screens.
"""


def rows(table):
    return [[part.strip() for part in line.split("|")] for line in table.strip().splitlines()]


Site.objects.update(domain="testing.localhost", name="Spokewise")
users = {}
for person in PEOPLE:
    first, last = person.split()
    name = first.lower()
    make = User.objects.create_superuser if name == "ada" else User.objects.create_user
    password = os.environ["PASSWORD"] if name == "ada" else None
    users[name] = make(name, f"{name}@example.org", password, first_name=first, last_name=last, is_staff=True)
    users[name].groups.add(Group.objects.get(name="Tester"))
ada = users["ada"]

builds = {}
classification = Classification.objects.create(name="Spokewise")
for name, versions in PRODUCTS.items():
    product = Product.objects.create(name=name, classification=classification)
    for value, numbers in versions.items():
        version = Version.objects.create(product=product, value=value)
        builds |= {number: Build.objects.create(name=number, version=version) for number in numbers}

plans = {}
for (name, product, value), cases in PLANS.items():
    version = Version.objects.get(product__name=product, value=value)
    plans[name] = TestPlan.objects.create(
        name=name,
        text="To be run before each release.",
        product=version.product,
        product_version=version,
        author=ada,
        type=PlanType.objects.get(name="Function"),
    )
    for summary, priority, action, outcome in rows(cases):
        case = TestCase.objects.create(
            summary=summary,
            text=f"**Steps:** {action}\n\n**Expected:** {outcome}",
            priority=Priority.objects.get(value=priority),
            case_status=TestCaseStatus.objects.get(name="CONFIRMED"),
            category=Category.objects.get(product=version.product),
            author=ada,
        )
        plans[name].add_case(case)

statuses = {name[0]: TestExecutionStatus.objects.get(name=name) for name in ["PASSED", "FAILED", "BLOCKED", "IDLE"]}
for summary, plan, build, tester, days, results in rows(RUNS):
    start = datetime.now().replace(hour=9, minute=0, second=0, microsecond=0) - timedelta(days=int(days))
    run = TestRun.objects.create(
        summary=summary,
        plan=plans[plan],
        build=builds[build],
        manager=ada,
        default_tester=users[tester],
        start_date=start,
        stop_date=None if "I" in results else start + timedelta(hours=5),
    )
    for case, result in zip(plans[plan].cases.order_by("pk"), results, strict=True):
        (execution,) = run.create_execution(case, sortkey=case.pk * 10)
        if result != "I":
            execution.status, execution.tested_by, execution.stop_date = statuses[result], users[tester], start
            execution.save()

for weight, (name, colour) in enumerate(SEVERITIES.items()):
    Severity.objects.create(name=name, weight=weight, icon="fa fa-bug", color=colour)
for summary, build, severity, assignee, state, description, *comments in rows(BUGS):
    bug = Bug.objects.create(
        summary=summary,
        status=state == "open",
        reporter=ada,
        assignee=users[assignee],
        product=builds[build].version.product,
        version=builds[build].version,
        build=builds[build],
        severity=Severity.objects.get(name=severity),
    )
    add_comment([bug], description, ada)
    for comment in comments:
        add_comment([bug], comment, users[assignee])
