ACCOUNTS = """Assets:Cash Assets:Current Assets:Savings Equity:Opening Income:Salary Liabilities:Visa Expenses:Books
Expenses:Car Expenses:EatingOut Expenses:Energy Expenses:Gifts Expenses:Groceries Expenses:Health Expenses:Rent"""
# Day, flag, payee, narration, pounds, the account they go to, and the one they come from.
ENTRIES = """\
01-01|*||Opening balance|1850.00|Assets:Current|Equity:Opening
01-01|*||Opening balance|4200.00|Assets:Savings|Equity:Opening
01-01|*||Opening balance|160.00|Assets:Cash|Equity:Opening
01-09|*|Greenleaf Market|Weekly shop|61.35|Expenses:Groceries|Assets:Current
01-14|*|Brightwell Energy|Winter bill|142.80|Expenses:Energy|Assets:Current
01-17|*|Luigi's|Dinner with Sam|46.50|Expenses:EatingOut|Liabilities:Visa
01-23|*|Greenleaf Market|Weekly shop|58.10|Expenses:Groceries|Assets:Current
02-04|*|Holt Motors|New tyres|236.40|Expenses:Car|Liabilities:Visa
02-10|*|Paper Lantern|Atlas of rivers|18.99|Expenses:Books|Liabilities:Visa
02-13|*|Petal and Stem|Flowers for Mum|32.00|Expenses:Groceries|Assets:Current
02-20|*|Greenleaf Market|Weekly shop|66.72|Expenses:Groceries|Assets:Current
02-26|*||Put by|375.00|Assets:Savings|Assets:Current
03-03|*|Riverside Dental|Check-up|54.00|Expenses:Health|Assets:Current
03-07|*|Saffron House|Lunch|27.85|Expenses:EatingOut|Assets:Cash
03-11|*|Holt Motors|Wiper blades|21.60|Expenses:Car|Liabilities:Visa
03-12|*|Clearview Opticians|Reading glasses|89.00|Expenses:Health|Liabilities:Visa
03-12|*|Clearview Opticians|Reading glasses|89.00|Expenses:Health|Liabilities:Visa
03-18|!|Brightwell Energy|Spring bill|118.25|Expenses:Energy|Assets:Current
03-21|*|Luigi's|Birthday dinner|72.30|Expenses:EatingOut|Liabilities:Visa""".splitlines()
for month in ("01", "02", "03"):
    ENTRIES.append(f"{month}-02|*|Oakfield Lettings|Rent|825.00|Expenses:Rent|Assets:Current")
    ENTRIES.append(f"{month}-25|*|City Museum|Pay|2140.00|Assets:Current|Income:Salary")

print('option "title" "Household"\noption "operating_currency" "GBP"\n')
for account in ACCOUNTS.split():
    print(f"2026-01-01 open {account} GBP")
for row in sorted(ENTRIES):
    day, flag, payee, narration, pounds, to, source = row.split("|")
    words = " ".join(f'"{part}"' for part in (payee, narration) if part)
    print(f"\n2026-{day} {flag} {words}\n  {to:<28}{pounds:>8} GBP\n  {source}")
