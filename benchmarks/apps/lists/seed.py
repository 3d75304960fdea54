import os

from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.contrib.sites.models import Site

# Made in bulk, so that no signal calls Mailman's API, which is not running yet.
ada = User(username="ada", email="ada@example.org", is_superuser=True)
ada.set_password(os.environ["PASSWORD"])
User.objects.bulk_create([ada])
EmailAddress.objects.bulk_create([EmailAddress(user=ada, email=ada.email, verified=True, primary=True)])
Site.objects.update(name="Lode Rowing Club", domain="example.org")
