"""All that this app plugs into others."""

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete, post_save

from mindsoccer.accounts.guarding import asking_again
from mindsoccer.accounts.models import SitePage
from mindsoccer.accounts.terms import pages
from mindsoccer.plugging import slots


def install() -> None:
    user_logged_in.connect(asking_again.note_proof)
    post_save.connect(pages.forget_footer, sender=SitePage)
    post_delete.connect(pages.forget_footer, sender=SitePage)

    slots.fill("site-pages", "accounts/site_page_links.html", pages.footer_links)
