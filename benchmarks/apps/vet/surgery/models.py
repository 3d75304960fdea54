from django.db import models


def one_of(*names, **options):
    return models.CharField(max_length=20, choices=[(name, name) for name in names], **options)


class Owner(models.Model):
    name = models.CharField(max_length=80)
    phone = models.CharField(max_length=20, blank=True)
    email = models.EmailField(blank=True)
    address = models.CharField(max_length=120, blank=True)
    text_reminders = models.BooleanField(default=True)

    def __str__(self):
        return self.name


class Pet(models.Model):
    name = models.CharField(max_length=40)
    owner = models.ForeignKey(Owner, models.CASCADE)
    species = one_of("Cat", "Dog", "Guinea pig", "Rabbit")
    weight = models.FloatField("weight (kg)", null=True, blank=True)
    notes = models.TextField(blank=True)

    def __str__(self):
        return f"{self.name} ({self.owner})"


class Appointment(models.Model):
    pet = models.ForeignKey(Pet, models.CASCADE)
    date = models.DateField()
    time = models.TimeField()
    vet = one_of("Dr Lindqvist", "Dr Okafor", "Dr Shah")
    reason = models.CharField(max_length=120, blank=True)
    status = one_of("Booked", "Confirmed", "Attended", "Cancelled", default="Booked")

    def __str__(self):
        return f"{self.pet} on {self.date}"
