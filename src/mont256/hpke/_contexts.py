"""One message, and the two ends of a stream of them: sections 6.1 and 5.2 of RFC 9180."""

from threading import Lock
from typing import Any, NoReturn, SupportsIndex

from .. import _native
from .._base.arguments import length_up_to, size_of, wrong_type
from .._base.errors import Error
from .._base.forks import this_process
from .._base.hints import Buffer, Unpack
from .._keys import kems
from .._keys.kinds import Identity, Recipient
from . import _setup
from ._ciphers import check_ciphertext, check_plaintext, decrypt, encrypt, head_of
from ._setup import ReceiverOptions, SenderOptions


def _recipient(key: Recipient) -> Recipient:
    if not isinstance(key, Recipient):
        raise wrong_type(key, "the recipient", "a PublicKey or a HybridPublicKey")
    return key


def _identity(key: Identity) -> Identity:
    if not isinstance(key, Identity):
        raise wrong_type(key, "the key", "a PrivateKey or a HybridPrivateKey")
    return key


def _usable(cipher: Any) -> Any:
    if cipher is None:
        raise ValueError("with aead=None only export() works; name an aead to send messages")
    return cipher


def seal(
    recipient: Recipient, plaintext: Buffer, *, aad: Buffer = b"", **options: Unpack[SenderOptions]
) -> bytes:
    """Encrypts to a public key. The result authenticates `aad`, but does not contain it.

    The module's help describes the options: info=b"", kdf=None, aead="chacha20poly1305",
    sender=None, psk=b"" and psk_id=b"".
    """
    schedule, cipher, head = _setup.options(_recipient(recipient), None, True, **options)
    check_plaintext(plaintext, aad)
    return encrypt(_usable(cipher), head, _native.nonce(schedule, 0), plaintext, aad)


def unseal(
    key: Identity, sealed: Buffer, *, aad: Buffer = b"", **options: Unpack[ReceiverOptions]
) -> bytes:
    """The plaintext that `seal` got, with the same `aad` and options, or `DecryptionError`."""
    size = kems.encapsulated_size(_identity(key)._owner, key._is_hybrid)
    check_ciphertext(sealed, "a sealed message", size, aad)
    schedule, cipher, _ = _setup.options(key, head_of(sealed, size), False, **options)
    return decrypt(_usable(cipher), _native.nonce(schedule, 0), sealed, size, aad)


class _Context:
    __slots__ = ("_cipher", "_lock", "_schedule", "_sequence_number")

    def __init__(self, schedule: _native.Schedule, cipher: Any) -> None:
        self._schedule, self._cipher = schedule, cipher
        self._lock, self._sequence_number = Lock(), 0

    def _export(self, context: Buffer, length: SupportsIndex) -> bytes:
        size_of(context, "context")
        size = length_up_to(_native.longest_export(self._schedule), length)
        return _native.export(self._schedule, context, size)

    def __reduce__(self) -> NoReturn:
        name = type(self).__name__
        raise TypeError(f"a {name} cannot be copied or pickled, as two would use the same nonces")


class Sender(_Context):
    """Seals any number of messages to one key. A `Receiver` must get them in the same order.

    The options are those of `seal`.
    """

    __slots__ = ("_encapsulated", "_process")

    def __init__(self, recipient: Recipient, **options: Unpack[SenderOptions]) -> None:
        schedule, cipher, sent = _setup.options(_recipient(recipient), None, True, **options)
        self._encapsulated, self._process = sent, this_process()
        super().__init__(schedule, cipher)

    @property
    def encapsulated(self) -> bytes:
        """What the `Receiver` needs first."""
        return self._encapsulated

    def seal(self, plaintext: Buffer, *, aad: Buffer = b"") -> bytes:
        """The next ciphertext: 16 bytes longer than the plaintext. It authenticates `aad`, but does
        not contain it."""
        self._refuse_a_fork()
        cipher = _usable(self._cipher)
        check_plaintext(plaintext, aad)
        with self._lock:
            number, self._sequence_number = self._sequence_number, self._sequence_number + 1
        return encrypt(cipher, b"", _native.nonce(self._schedule, number), plaintext, aad)

    def export(self, context: Buffer, length: SupportsIndex) -> bytes:
        """A secret for the purpose that `context` names, which the `Receiver` also gets."""
        self._refuse_a_fork()
        return self._export(context, length)

    def _refuse_a_fork(self) -> None:
        if self._process != this_process():
            raise Error(
                "this Sender was made before a fork, so the parent has the same nonces; "
                "make a new Sender in the child"
            )


class Receiver(_Context):
    """Unseals the messages of one `Sender`, each once and in order, with its options."""

    __slots__ = ()

    def __init__(
        self, key: Identity, encapsulated: Buffer, **options: Unpack[ReceiverOptions]
    ) -> None:
        super().__init__(*_setup.options(_identity(key), encapsulated, False, **options)[:2])

    def unseal(self, ciphertext: Buffer, *, aad: Buffer = b"") -> bytes:
        """The next plaintext. After a `DecryptionError`, the same message is still expected."""
        cipher = _usable(self._cipher)
        check_ciphertext(ciphertext, "a ciphertext", 0, aad)
        with self._lock:
            nonce = _native.nonce(self._schedule, self._sequence_number)
            plaintext = decrypt(cipher, nonce, ciphertext, 0, aad)
            self._sequence_number += 1
        return plaintext

    def export(self, context: Buffer, length: SupportsIndex) -> bytes:
        """The secret that the `Sender` gets. A wrong key or option silently gives another."""
        return self._export(context, length)
