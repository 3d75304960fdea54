from django.contrib.auth.models import User
from library.models import Author, Book

User.objects.create_superuser("librarian", password="quiet-shelves-41")
authors = [Author.objects.create(name=f"Author {number}") for number in range(60)]
Author.objects.create(name="Wanda Okafor")
for title, genre in [("Salt Roads", "History"), ("Night Ferry", "Fiction"), ("Small Hours", "Poetry")]:
    Book.objects.create(title=title, genre=genre, author=authors[0])
