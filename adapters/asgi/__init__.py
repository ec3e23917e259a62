"""The web application, which joins the API and the pages, and its server."""
