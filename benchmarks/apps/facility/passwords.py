"""NEMO stores no passwords, and leaves them to a directory server. This stands in for one."""

import os

from django.contrib.auth.backends import ModelBackend
from NEMO.models import User


class Backend(ModelBackend):
    def authenticate(self, request, username=None, password=None):
        if password != os.environ["PASSWORD"]:
            return None
        return User.objects.filter(username=username, is_active=True).first()
