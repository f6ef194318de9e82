from django.urls import include, path

from frontend.imports import draft_views, upload_views, views

app_name = "imports"
import_pages = [
    path("", views.detail, name="detail"),
    path("files/", upload_views.add, name="files"),
    path("edit/", draft_views.edit, name="edit"),
    path("offer/", draft_views.offer, name="offer"),
    path("progress/", views.progress, name="progress"),
    path("cancel/", views.cancel, name="cancel"),
    path("reopen/", views.reopen, name="reopen"),
    path("discard/", views.discard, name="discard"),
    path("originals.zip", views.originals, name="originals"),
]
urlpatterns = [
    path("imports/", upload_views.begin, name="begin"),
    path("imports/<int:pk>/", include(import_pages)),
    path("datasets/<int:pk>/imports/", views.index, name="new"),
    path("datasets/<int:pk>/archive/", views.export, name="export"),
]
