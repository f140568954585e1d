"""The certificate that this machine signs for itself. Browsers warn of it, and then give the page their camera."""

import ipaddress
import os
import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

FILE_NAME = "certificate.pem"
LIFETIME = timedelta(days=820)  # iOS refuses more than 825
MARGIN = timedelta(days=2)


def certificate_in(folder: Path, hosts: Iterable[str]) -> Path:
    """It is kept when the addresses change, since a new one brings the warning back."""
    path = folder / FILE_NAME
    if not _is_usable(path):
        partial = path.with_suffix(".partial")
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_signed(hosts))
        partial.replace(path)
    return path


def _is_usable(path: Path) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        return x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > datetime.now(UTC) + MARGIN
    except (OSError, ValueError):
        return False


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _signed(hosts: Iterable[str]) -> bytes:
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - MARGIN
    serial = x509.random_serial_number()
    owner = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Scorekeeper")])
    certificate = (
        x509.CertificateBuilder(owner, owner, key.public_key(), serial, since, since + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([_name(host) for host in hosts if host.isascii()]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
