"""A CV, written as a real PDF or Word file."""

import docx
from reportlab.pdfgen.canvas import Canvas

CV = """\
Ines Valcourt
ines.valcourt@example.org

EXPERIENCE
Senior Data Engineer\tMar 2021 – Present
Tidewater Analytics Ltd, Bristol
• Moved the 2019 archive to a new warehouse.
Data Analyst\tSept 2017 – Feb 2021
Marlow & Finch, Leeds
• Built the weekly sales report.

EDUCATION
MSc Statistics\t2016 – 2017
University of Sheffield
BSc Mathematics\t2013 – 2016
University of York

SKILLS
Python, SQL
"""
RECORDS = [
    "I have worked as Senior Data Engineer at Tidewater Analytics Ltd since March 2021",
    "I worked as Data Analyst at Marlow & Finch from September 2017 to February 2021",
    "I studied MSc Statistics at University of Sheffield from 2016 to 2017",
    "I studied BSc Mathematics at University of York from 2013 to 2016",
]


def write_cv(path, text=CV):
    """What follows a tab is set against the right margin."""
    if path.suffix == ".docx":
        document = docx.Document()
        for line in text.splitlines():
            document.add_paragraph(line.removeprefix("• "), "List Bullet" if line.startswith("•") else None)
        document.save(path)
        return path
    canvas = Canvas(str(path))
    for row, line in enumerate(text.splitlines()):
        left, _, right = line.partition("\t")
        canvas.drawString(60, 780 - 18 * row, left)
        canvas.drawRightString(540, 780 - 18 * row, right)
    canvas.save()
    return path
