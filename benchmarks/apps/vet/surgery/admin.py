from django.contrib import admin

from .models import Appointment, Owner, Pet


class PetInline(admin.TabularInline):
    model = Pet
    fields = ("name", "species", "weight")
    extra = 1
    show_change_link = True


@admin.register(Owner)
class OwnerAdmin(admin.ModelAdmin):
    list_display = ("name", "phone", "text_reminders")
    search_fields = ("name", "phone", "email")
    ordering = ("name",)
    inlines = (PetInline,)


@admin.register(Pet)
class PetAdmin(admin.ModelAdmin):
    list_display = ("name", "species", "owner")
    list_filter = ("species",)
    search_fields = ("name", "owner__name")
    ordering = ("name",)
    list_per_page = 15


@admin.register(Appointment)
class AppointmentAdmin(admin.ModelAdmin):
    list_display = ("pet", "date", "time", "vet", "reason", "status")
    list_filter = ("status", "vet")
    search_fields = ("pet__name", "pet__owner__name", "reason")
    autocomplete_fields = ("pet",)
    date_hierarchy = "date"
    ordering = ("date", "time")
    actions = ("confirm",)

    @admin.action(description="Mark selected appointments as confirmed")
    def confirm(self, request, appointments):
        self.message_user(request, f"Appointments confirmed: {appointments.update(status='Confirmed')}.")
