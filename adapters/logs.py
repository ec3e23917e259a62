"""Logging: JSON lines, or plain ones on a terminal. No token, address or hidden card is logged."""

import logging
import sys

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import Processor


def configure_logs(level: int = logging.INFO) -> None:
    shared: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        # A plain traceback: the richer ones print local variables.
        structlog.processors.format_exc_info,
    ]
    renderer: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    # Lines go out through the standard library, which never raises: a full disk or a closed pipe
    # must not stop whatever was logging.
    structlog.configure(
        processors=[*shared, ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: logging.getLogger("bottlepost"),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(ProcessorFormatter(renderer, foreign_pre_chain=shared))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bottlepost").setLevel(level)
    logging.raiseExceptions = False
    # aiosmtpd logs every command that it is given, addresses and tokens included.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
