"""One lease, as each kind of file."""

import docx
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

PETS = (
    "No dog, cat or other animal may be kept at the property without the written consent of the landlord, "
    "which will not be withheld without good reason."
)
RENT = "The rent is £1,150 a month, and is paid by standing order on the third day of each month."
CLAUSES = {"1. Rent": RENT, "2. Animals": PETS}


def lease(path, **options):
    match path.suffix:
        case ".pdf":
            styles, flow = getSampleStyleSheet(), []
            for heading, text in CLAUSES.items():
                flow += [Paragraph(heading, styles["Heading2"]), Paragraph(text, styles["Normal"]), PageBreak()]
            SimpleDocTemplate(str(path), **options).build(flow)
        case ".docx":
            document = docx.Document()
            for heading, text in CLAUSES.items():
                document.add_heading(heading)
                document.add_paragraph(text)
            document.save(str(path))
        case suffix:
            shape = {".html": "<h2>{}</h2><p>{}</p>", ".md": "## {}\n{}\n", ".txt": "{}\n\n{}\n\n"}[suffix]
            path.write_text("".join(shape.format(*clause) for clause in CLAUSES.items()), encoding="utf-8")
    return path


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
