from django.contrib import admin
from django.urls import path
from library.models import Author, Book

admin.site.register(Author, search_fields=["name"], ordering=["name"])
admin.site.register(
    Book,
    list_display=["title", "author", "genre"],
    list_filter=["genre"],
    search_fields=["title"],
    autocomplete_fields=["author"],
)
urlpatterns = [path("admin/", admin.site.urls)]
