from csp.decorators import csp_update
from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from mindsoccer.api.schema import RememberingGenerator

# Swagger UI styles itself inline.
docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="api_docs.html")
)

urlpatterns = [
    path("api/schema", SpectacularAPIView.as_view(generator_class=RememberingGenerator), name="schema"),
    path("api/docs", docs, name="api-docs"),
]
