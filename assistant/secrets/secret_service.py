"""Linux's keyring, reached so that GNOME Keyring survives it.

The daemon aborts now and then if a connection's first call is about a collection, since it may not yet have made its
record of the caller. It then comes back locked. The `keyring` package connects anew for every entry, and starts with
just such a call.
"""

import secretstorage
from keyring.backends import SecretService
from keyring.errors import KeyringLocked
from secretstorage.collection import Collection


class CarefulKeyring(SecretService.Keyring):
    viable = False  # It stands in for its base class, and is never chosen by itself.

    def get_preferred_collection(self) -> Collection:
        connection = secretstorage.dbus_init()
        next(secretstorage.get_all_collections(connection), None)  # The daemon needs no record to list them.
        path = getattr(self, "preferred_collection", None)
        collection = Collection(connection, path) if path else secretstorage.get_default_collection(connection)
        if collection.is_locked() and collection.unlock():
            raise KeyringLocked("The prompt was dismissed.")
        return collection
