"""Encryption to a public key: HPKE, as in RFC 9180, on plain and hybrid keys.

`seal` and `unseal` take one message. A `Sender` and a `Receiver` take many, in order, and export
secrets. All four have these options, which both sides must give alike:

    info         Names your protocol and the purpose, and binds the messages to them.
    kdf          "sha256", "sha384" or "sha512". By default "sha256" on CURVE25519, else "sha512".
    aead         "chacha20poly1305", "aes128gcm", "aes256gcm", or None to export secrets only.
    sender       Authenticates the sender: its PrivateKey to seal, and its PublicKey to unseal.
    psk, psk_id  A secret of 32 bytes or more that both sides already share, and its name.
"""

from .. import _native
from .._base.arguments import size_of
from .._base.errors import InvalidKey
from .._base.exports import publish
from .._base.hints import Buffer
from .._keys.agreement import KeyCurve, PrivateKey, require_key_curve
from ._contexts import Receiver, Sender, seal, unseal

__all__ = ["Receiver", "Sender", "derive_private_key", "seal", "unseal"]

_LEAST_IKM_BYTES = 16


def derive_private_key(curve: KeyCurve, ikm: Buffer) -> PrivateKey:
    """The RFC's DeriveKeyPair. `ikm` is 16 bytes or more that are as hard to guess as a key,
    so never a password."""
    require_key_curve(curve)
    if (size := size_of(ikm, "ikm")) < _LEAST_IKM_BYTES:
        raise InvalidKey(
            f"ikm must be at least {_LEAST_IKM_BYTES} bytes, not {size}, or the key could be "
            "guessed; use random bytes, and no password"
        )
    return _native.key_from_ikm(PrivateKey, curve, ikm)


publish(__name__)
