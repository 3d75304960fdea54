"""Tells the login where this server's pages are, since the port differs in each run, and serves them."""

import json
import os

from django.conf import settings
from django.core.management import call_command
from oauth2_provider.models import get_application_model

port = os.environ["PORT"]
site = f"http://mailboxes.localhost:{port}"
get_application_model().objects.create(
    name="modoboa_frontend",
    client_id=json.loads((settings.BUILT / "frontend" / "config.json").read_text())["OAUTH_CLIENT_ID"],
    client_type="public",
    authorization_grant_type="authorization-code",
    algorithm="RS256",
    redirect_uris=f"{site}/login/logged",
    post_logout_redirect_uris=f"{site} {site}/",
    skip_authorization=True,
)
call_command("runserver", "--noreload", "--nostatic", "--skip-checks", f"127.0.0.1:{port}")
