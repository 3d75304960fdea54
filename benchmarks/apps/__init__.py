"""Errands on real applications, judged by what each application has stored."""
