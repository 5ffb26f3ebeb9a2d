import html
import re

from mindsoccer.sharing import previews


def tags_of(page):
    return {name: html.unescape(text) for name, text in re.findall(r'<meta property="(.+?)" content="(.*?)">', page)}


def words_in_picture(page):
    token = tags_of(page)["og:image"].rsplit("/", 1)[1].removesuffix(".jpg")
    return previews.Preview(*previews._signer().unsign_object(token))
