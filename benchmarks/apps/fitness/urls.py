from django.contrib.staticfiles.views import serve
from django.urls import path
from wger import urls

urlpatterns = [path("static/<path:path>", serve, {"insecure": True}), *urls.urlpatterns]
