from pathlib import Path

FILES = {
    "Allotment/plot-rules.txt": "Plot 19, Low Meadow\nNo bonfires before dusk.\nThe water is off from November to March.",
    "Allotment/harvest-2030.csv": "crop,kg\npotatoes,41\nleeks,9\nrunner beans,12",
    "Car/mot-2030.txt": "MOT passed on 12 August 2030 at 61,204 miles.\nAdvisory: the front tyres are worn.",
    "Car/car-insurance.txt": "Pennine Motor\nPolicy PM-448120\nPremium: £512\nExcess: £200",
    "Car/service-history.csv": "date,miles,work\n2029-07-02,52310,full service\n2030-07-15,60877,oil and brakes",
    "Holidays/Lisbon/flights.txt": "Out: 9 May, 07:25 from Manchester\nBack: 14 May, 19:10\nBooking: QX7T2M",
    "Holidays/Lisbon/hotel.txt": "Casa do Largo, Alfama\nCheck in from 15:00\nReservation 5582-1907",
    "Holidays/Lisbon/packing.md": "# Packing\n\n- passports\n- sun hat\n- walking shoes\n- phone charger",
    "Holidays/Skye/cottage.txt": "Heron Cottage, Portree\nThe key is in the box by the porch.",
    "Holidays/Skye/walks.md": "# Walks\n\n- Quiraing\n- Coral Beach",
    "Home/Appliances/dishwasher-manual.txt": "Clean the filter monthly.\nE4 means that the drain is blocked.",
    "Home/Appliances/washing-machine-receipt.txt": "Bought on 3 February 2029 for £389.",
    "Home/Insurance/home-insurance-2030.txt": "Wharfe Mutual\nCover for 2030\nPremium: £286\nExcess: £250",
    "Home/Insurance/home-insurance-2031.txt": "Wharfe Mutual\nCover for 2031\nPremium: £304\nExcess: £375",
    "Home/Renovation/Paperwork/boiler-warranty.txt": "Calderheat C30\nSerial 30-77412\nCovered until October 2037.",
    "Home/Renovation/quote-plasterer.txt": "Skim the hall and landing: £940",
    "Home/Renovation/quote-roofer.txt": "Replace the flashing: £1,180",
    "Recipes/dal.md": "# Dal\n\nRed lentils, turmeric, cumin and an onion. Simmer for 25 minutes.",
    "Recipes/parkin.md": "# Parkin\n\nOatmeal, treacle and ginger. Keep it for a week before cutting.",
    "Scans/scan0041.txt": "Leeds City Council\nCouncil tax bill 2031\nBand C",
    "Scans/scan0042.txt": "Mill Lane Vets\nVaccination card for Biscuit",
    "Scans/breakdown-cover.txt": "Roadside Friend\nMember 771-2045\nHome start is included.",
    "Work/CV.txt": "Ada Byron\nTranslator, French and Portuguese\nFreelance since 2024",
    "Work/CV (copy).txt": "Ada Byron\nTranslator, French",
    "Work/CV (copy 2).txt": "Ada Byron\nTranslator, French and Portuguese",
    "Work/rates.txt": "Translation: £0.12 a word\nProofreading: £38 an hour",
    "Work/Invoices/2031-01-harbour-press.txt": "Invoice 114\nHarbour Press\nCookery book, chapters 1 to 4\nTotal: £920",
    "Work/Invoices/2031-01-tidewell.txt": "Invoice 115\nTidewell Museum\nGallery labels\nTotal: £310",
    "Work/Invoices/2031-02-harbour-press.txt": "Invoice 116\nHarbour Press\nCookery book, chapters 5 to 7\nTotal: £645",
    "Work/Invoices/2031-02-oakline.txt": "Invoice 117\nOakline Travel\nBrochure\nTotal: £480",
    "shopping.txt": "bin bags\nlight bulbs\nstamps",
}

for name, text in FILES.items():
    path = Path("files", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{text}\n", "utf-8")
