"""A randomised order in which to measure a new study."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from apps.downloads import download
from apps.teams.access import Access
from frontend.access import team_page
from frontend.schema_form import SchemaForm
from osmia.report import Table
from osmia.report.csv import table_csv
from osmia.report.html import render_block
from osmia.run_order import RunOrder, run_order_sheet


@team_page()
def sheet(request: HttpRequest, access: Access) -> HttpResponseBase:
    form = SchemaForm(RunOrder, request.POST)
    preview = ""
    if design := form.submitted():
        columns = run_order_sheet(design)
        if "download" in request.POST:
            return download([table_csv(columns)], "run order", "csv")
        preview = render_block(Table("run-order", "Run order", columns))
    return render(request, "frontend/run_order.html", {"form": form, "preview": preview})
