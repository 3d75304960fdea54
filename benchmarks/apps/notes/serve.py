"""Archivy, kept from other hosts: its pages name a logo and styles elsewhere, and it downloads what is bookmarked."""

import requests
from archivy import app
from archivy.cli import cli
from flask import send_from_directory

ICONS = b'<link rel="stylesheet" href="/icons/css/font-awesome.min.css">'


def refuse(*_, **__):
    raise requests.ConnectionError("This server fetches nothing.")


@app.route("/icons/<path:name>")
def icons(name):
    """Without them, the editor's buttons are blank."""
    return send_from_directory("/usr/share/fonts-font-awesome", name)


@app.after_request
def own_resources(response):
    response.headers["Content-Security-Policy"] = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
    if response.mimetype == "text/html" and not response.is_streamed:
        response.data = response.data.replace(b"</head>", ICONS + b"</head>")
    return response


requests.Session.send = refuse
cli(["run"])
