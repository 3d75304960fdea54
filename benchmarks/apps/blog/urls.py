from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

admin.autodiscover()
urlpatterns = [
    path("admin/", include(admin.site.urls)),
    path("", RedirectView.as_view(url="/blog/"), name="home"),
    path("", include("mezzanine.urls")),
]
