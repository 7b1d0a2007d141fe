"""Agrees a key with the program that peer.c compiles to: `python peer.py ./peer`."""

import subprocess
import sys

from mont256 import M506, PrivateKey, PublicKey, SigningKey

signer, key = SigningKey.generate(M506.edwards), PrivateKey.generate(M506)
public = key.public_key().to_bytes()
hello = signer.public_key().to_bytes() + public + signer.sign(public, context=b"demo")

answer = subprocess.check_output(sys.argv[1:], input=hello)
ours = key.derive_key(PublicKey.from_bytes(M506, answer[:64]), info=b"demo")
print("C and Python have", "the same key" if ours == answer[64:] else "different keys")
