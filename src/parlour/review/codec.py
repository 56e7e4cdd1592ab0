"""A report as the store keeps it: JSON of kinds and values, with no words."""

from pydantic import TypeAdapter

from parlour.review.report import Report

_REPORT = TypeAdapter(Report)


def report_text(report: Report) -> str:
    """Return the JSON of a report that has not been worded."""
    return _REPORT.dump_json(report, exclude_defaults=True).decode()


def read_report(text: str) -> Report:
    """Return the report that `report_text` wrote, or raise ValueError."""
    return _REPORT.validate_json(text)
