from django.urls import path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from apps.api.errors import no_such_route
from apps.arrays import api as arrays
from apps.bin import api as recycling
from apps.datasets.api import datasets, measurements, samples
from apps.imports import api as imports
from apps.runs.api import results, runs, shares, snapshots
from apps.teams import api as teams

router = SimpleRouter(use_regex_path=False)
router.register("members", teams.Members, "api-member")
router.register("invitations", teams.Invitations, "api-invitation")
router.register("tokens", teams.Tokens, "api-token")
router.register("arrays", arrays.Arrays, "api-array")
router.register("instruments", arrays.Instruments, "api-instrument")
router.register("datasets", datasets.Datasets, "api-dataset")
router.register("datasets/<int:dataset>/samples", samples.DatasetSamples, "api-dataset-sample")
router.register("datasets/<int:dataset>/measurements", measurements.Uploads, "api-upload")
router.register("datasets/<int:dataset>/imports", imports.DatasetImports, "api-dataset-import")
router.register("datasets", imports.Archives, "api-archive")
router.register("imports", imports.Imports, "api-import")
router.register("samples", samples.Samples, "api-sample")
router.register("measurements", measurements.Measurements, "api-measurement")
router.register("snapshots", snapshots.Snapshots, "api-snapshot")
router.register("runs", runs.Runs, "api-run")
router.register("runs", results.Results, "api-result")
router.register("runs/<int:run>/shares", shares.RunShares, "api-run-share")
router.register("shares", shares.Shares, "api-share")
router.register("bin", recycling.Bin, "api-bin")
router.register("bin/<slug:kind>", recycling.BinItems, "api-bin-item")

urlpatterns = [
    *router.urls,
    path("team/", teams.CurrentTeam.as_view({"get": "retrieve", "patch": "partial_update"})),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    # The split view keeps its script out of the page, as the content security policy demands.
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("", no_such_route),
]
