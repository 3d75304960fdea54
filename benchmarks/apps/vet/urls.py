from django.contrib import admin
from django.urls import path

admin.site.site_header = admin.site.site_title = "Millbrook Vets"
urlpatterns = [path("", admin.site.urls)]
