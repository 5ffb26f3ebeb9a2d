"""What makes the site an app on a phone: its manifest, its service worker and its offline page."""
