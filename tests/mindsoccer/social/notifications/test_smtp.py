"""Mail through a real SMTP server on loopback, configured by `EMAIL_URL` as an operator would."""

import email
import email.policy
import socket
import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from chaos.cluster import free_port
from mindsoccer.hosting import services
from mindsoccer.social.models import Mail
from mindsoccer.social.notifications import mail
from mindsoccer.social.notifications.account_mail import RESET
from tests.support import make_user

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Session.login_data")]


class Postbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((session.authenticated, envelope))
        return "250 OK"


def check_password(server, session, envelope, mechanism, login):
    return AuthResult(success=(login.login, login.password) == (b"club@example.org", b"p/ss"), handled=False)


@pytest.fixture
def send(settings):
    def send(url):
        for name, value in services.mail_settings(url).items():
            setattr(settings, name, value)
        mail.queue(make_user("Aïcha").pk, RESET, {"origin": "http://testserver"})
        mail.deliver_due()
        return Mail.objects.get()

    return send


@pytest.fixture
def through_server(send, tmp_path, monkeypatch):
    def deliver(scheme, tls, *, trusted=True):
        authority, context, received = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), Postbox()
        authority.issue_cert("127.0.0.1").configure_cert(context)
        (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
        options = {"authenticator": check_password, "auth_require_tls": tls == "tls_context", "ready_timeout": 60}
        server = Controller(received, "127.0.0.1", free_port(), **options, **({tls: context} if tls else {}))
        if (scheme, tls) == ("smtps", "ssl_context"):
            monkeypatch.setattr(services, "IMPLICIT_TLS_PORT", server.port)
        server.start()
        try:
            return send(f"{scheme}://club%40example.org:p%2Fss@127.0.0.1:{server.port}"), received
        finally:
            server.stop()

    return deliver


ENCRYPTED = [("smtp+tls", "tls_context"), ("smtp+ssl", "ssl_context")]


@pytest.mark.parametrize(
    ("scheme", "tls"), [("smtp", None), ("smtps", "tls_context"), ("smtps", "ssl_context"), *ENCRYPTED]
)
def test_a_letter_arrives_whole(through_server, scheme, tls):
    row, received = through_server(scheme, tls)
    assert (row.status, row.error) == ("sent", "")
    ((logged_in, envelope),) = received
    letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
    assert (logged_in, envelope.rcpt_tos) == (True, [row.user.email])
    assert ("mot de passe" in letter["Subject"], "Aïcha" in letter.get_content()) == (True, True)


@pytest.mark.parametrize(("scheme", "tls"), ENCRYPTED)
def test_a_server_that_nobody_vouches_for_gets_nothing(through_server, scheme, tls):
    row, received = through_server(scheme, tls, trusted=False)
    assert (row.status, "CERTIFICATE_VERIFY_FAILED" in row.error, received) == ("waiting", True, [])


def test_a_silent_server_is_given_up_on_and_tried_again_later(send, settings):
    settings.EMAIL_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        row = send(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
    assert (row.status, row.attempts, "timed out" in row.error) == ("waiting", 1, True)
