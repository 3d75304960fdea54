from django.db import models


class Author(models.Model):
    name = models.CharField(max_length=80)

    def __str__(self):
        return self.name


class Book(models.Model):
    title = models.CharField(max_length=80, unique=True)
    author = models.ForeignKey(Author, models.CASCADE)
    genre = models.CharField(max_length=20, choices=[(name, name) for name in ("Fiction", "History", "Poetry")])
    published = models.DateField(null=True, blank=True)
    on_loan = models.BooleanField(default=False)

    def __str__(self):
        return self.title
