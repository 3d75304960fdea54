"""The kinds of page that the theatre's site has."""

from django.db import models
from modelcluster.fields import ParentalKey
from wagtail.contrib.forms.models import AbstractForm, AbstractFormField
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.snippets.models import register_snippet
from wagtail.snippets.views.snippets import SnippetViewSet


class Article(Page):
    body = RichTextField(blank=True)
    template = "page.html"
    content_panels = (*Page.content_panels, "body")


class Event(Page):
    date = models.DateField()
    ticket_price = models.DecimalField(max_digits=5, decimal_places=2)
    body = RichTextField(blank=True)
    template = "page.html"
    content_panels = (*Page.content_panels, "date", "ticket_price", "body")


class ContactForm(AbstractForm):
    template = landing_page_template = "page.html"
    max_count = 1
    content_panels = (*Page.content_panels, "form_fields")


class ContactField(AbstractFormField):
    page = ParentalKey(ContactForm, related_name="form_fields")


class StaffMember(models.Model):
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=80)
    phone = models.CharField(max_length=20, blank=True)

    def __str__(self):
        return self.name


@register_snippet
class Staff(SnippetViewSet):
    model = StaffMember
    menu_label, icon, add_to_admin_menu = "Staff", "group", True
    list_display = ("name", "role", "phone")
