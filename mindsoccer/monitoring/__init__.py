"""How the site is doing: for administrators on the admin's home, and for Prometheus."""
