"""Why a mail server could not be used, in plain words that name no address and no secret."""

import socket
import ssl


class MailTrouble(Exception):
    """A mail server could not be used. That may pass, or a setting may need mending."""


def explained(error: BaseException) -> str:
    cause = error
    while isinstance(cause.__cause__, OSError):
        cause = cause.__cause__
    match cause:
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({cause.verify_message}). If it is your own, set "
                "BOTTLEPOST_CA_FILE"
            )
        case ssl.SSLError():
            return "TLS failed. If this port begins in plain text, use the +starttls scheme"
        case socket.gaierror():
            return "its name is not known"
        case ConnectionRefusedError():
            return "nothing is listening there"
        case TimeoutError():
            return "it did not answer in time. If this port begins with TLS, use smtps or imaps"
        case ConnectionError():
            return "it closed the connection"
        case OSError(strerror=str(why)):
            return why.lower()
    return type(cause).__name__
