"""Mailman's API alone, without the dozen processes that deliver mail."""

import os
from wsgiref.simple_server import make_server

from mailman.core.initialize import initialize


def serve():
    from mailman.rest.wsgiapp import make_application  # It reads the configuration as it is imported.

    make_server("127.0.0.1", int(os.environ["API_PORT"]), make_application()).serve_forever()


initialize()
serve()
