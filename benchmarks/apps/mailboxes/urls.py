from django.urls import include, path, re_path
from django.views.generic import TemplateView

urlpatterns = [
    path("", include("modoboa.urls")),
    re_path(r"^(?!api/|accounts/)", TemplateView.as_view(template_name="index.html")),
]
