// A card's security code is too short to be masked wherever it turns up, so its field is masked like a password's.
api.conceal = (id) => { if (elementOf(id)) passwordFields.add(elementOf(id)); };
