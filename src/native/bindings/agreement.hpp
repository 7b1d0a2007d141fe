// Key agreement, the KEM, and HPKE's key schedule. A public key is its reduced bytes, and a
// peer's has a `table` too: the result of precompute_peer, or None.
#pragma once

#include "bindings/keys.hpp"

namespace mont256 {

inline py::bytes read_public_key(py::handle owner, py::handle data) {
    const mont256_curve *curve = curve_of(owner, WITH_KEYS);
    const Input key(data);
    require(key.size == curve->key_size, "an argument has the wrong size");
    Output reduced(key.size);
    check(owner, short_call([&] { return api_read_public_key(curve, reduced.data(), key.data); }));
    return reduced.hand_over();
}

inline py::bytes public_key(py::handle self) {
    const KeyInUse key(self, WITH_KEYS);
    Output u(key.curve->key_size);
    check(key.owner,
          long_call([&] { return api_public_key(key.curve, u.data(), key.value->scalar); }));
    return u.hand_over();
}

// A precomputed point, or None for a key on the twist.
inline py::object precompute_peer(py::handle type, py::handle owner, py::handle peer) {
    const Exact u(peer, curve_of(owner, ON_MONTGOMERY)->key_size);
    bool is_on_curve = false;
    py::object point = with_comb(type, owner, ON_MONTGOMERY, [&](auto curve, auto out, auto comb) {
        is_on_curve = api_precompute_peer(curve, out, comb, u) == MONT256_OK;
    });
    return is_on_curve ? point : py::none();
}

inline const comb_table *comb_for(py::handle owner, py::handle table) {
    if (table.is_none())
        return nullptr;
    const Object<Point> &point = as<Point>(table);
    require(point.owner == owner.ptr(), "the table is for another curve");
    return point.value.comb.get();
}

inline py::bytes exchange(py::handle self, py::handle peer, py::handle table) {
    const KeyInUse key(self, WITH_KEYS);
    const Exact u(peer, key.curve->key_size);
    const comb_table *comb = comb_for(key.owner, table);
    Output out(key.curve->key_size);
    check(key.owner, long_call([&] {
              return api_exchange(key.curve, out.data(), key.value->scalar, u, comb);
          }));
    return out.hand_over();
}

// RFC 7748's function, for which zeros are a result like any other.
inline py::bytes scalarmult(py::handle owner, py::handle scalar, py::handle point) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    const Exact k(scalar, curve->key_size), u(point, curve->key_size);
    Output out(curve->key_size);
    const mont256_status status =
        long_call([&] { return api_exchange(curve, out.data(), k, u, nullptr); });
    check(owner, status == MONT256_ZERO_SHARED_SECRET ? MONT256_OK : status);
    return out.hand_over();
}

inline py::bytes derive_key(py::handle self, py::handle own_key, py::handle peer, py::handle table,
                            py::handle info, py::handle salt, size_t size) {
    require(size <= HKDF_MAX_BLOCKS * HASH_MAX_SIZE, "no key is that long");
    const KeyInUse key(self, WITH_KEYS);
    const Exact ours(own_key, key.curve->key_size), theirs(peer, key.curve->key_size);
    const comb_table *comb = comb_for(key.owner, table);
    const Input info_bytes(info), salt_bytes(salt);
    Output out(size);
    check(key.owner, long_call([&] {
              return api_derive_key(key.curve, out.data(), size, key.value->scalar, ours, theirs,
                                    comb, info_bytes, salt_bytes);
          }));
    return out.hand_over();
}

// One side's keys. A key that this side lacks is None.
class KemKeys : public kem_keys {
  public:
    KemKeys(py::handle owner, py::handle key, py::handle own, py::handle other, py::handle table,
            py::handle of_mlkem)
        : kem_keys{curve_of(owner, WITH_KEYS), {}, {}, {}, {}, comb_for(owner, table)},
          key_(key.is_none() ? nullptr : KeyInUse(key, WITH_KEYS).value),
          own_(own, curve->key_size, !key_), other_(other, curve->key_size, true),
          of_mlkem_(of_mlkem, MLKEM_SECRET_SIZE, true) {
        require(key_ || own.is_none(), "a public key has come without its private key");
        scalar = key_ ? key_->scalar : nullptr;
        own_key = own_, peer = other_, mlkem_secret = of_mlkem_;
    }

    SecretBytes room_for_secret() const {
        return SecretBytes(api_kem_secret_size(curve, mlkem_secret != nullptr));
    }

  private:
    const KeyValue key_;
    const Exact own_, other_, of_mlkem_;
};

// The secret, and the curve's part of the encapsulated key.
inline py::tuple encapsulate(py::handle owner, py::handle recipient, py::handle table,
                             py::handle of_mlkem, py::handle sender, py::handle senders_key) {
    const KemKeys keys(owner, sender, senders_key, recipient, table, of_mlkem);
    require(keys.peer != nullptr, "there is no recipient");
    SecretBytes secret = keys.room_for_secret();
    Output sent(keys.curve->key_size);
    check(owner, long_call([&] { return api_encapsulate(&keys, secret.data(), sent.data()); }));
    return py::make_tuple(std::move(secret), sent.hand_over());
}

inline SecretBytes decapsulate(py::handle self, py::handle own_key, py::handle encapsulated,
                               py::handle of_mlkem, py::handle senders_key, py::handle table) {
    const py::handle owner = as<Key>(self).owner;
    const KemKeys keys(owner, self, own_key, senders_key, table, of_mlkem);
    const Exact sent(encapsulated, keys.curve->key_size);
    SecretBytes secret = keys.room_for_secret();
    check(owner, long_call([&] { return api_decapsulate(&keys, secret.data(), sent); }));
    return secret;
}

// As a buffer, it is the AEAD's key.
using Schedule = Wiping<hpke_schedule>;

inline std::unique_ptr<Schedule> start_schedule(py::handle owner, const SecretBytes &kem_secret,
                                                bool is_hybrid, bool has_sender, unsigned kdf_id,
                                                unsigned aead_id, py::handle info, py::handle psk,
                                                py::handle psk_id) {
    const mont256_curve *curve = curve_of(owner, WITH_KEYS);
    require(kem_secret.size() == api_kem_secret_size(curve, is_hybrid) && kdf_id <= 3,
            "the core has no such suite");
    const Input info_bytes(info), psk_bytes(psk), id_bytes(psk_id);
    const hpke_options options = {is_hybrid,  has_sender, kdf_id,  aead_id,
                                  info_bytes, psk_bytes,  id_bytes};
    auto schedule = std::make_unique<Schedule>();
    check(owner,
          long_call([&] { api_hpke_start(curve, schedule.get(), kem_secret.data(), &options); }));
    return schedule;
}

inline py::bytes nonce(const Schedule &schedule, uint64_t sequence_number) {
    Output out(HPKE_NONCE_SIZE);
    api_hpke_nonce(&schedule, out.data(), sequence_number);
    return out.hand_over();
}

inline py::bytes export_secret(py::handle self, py::handle context, size_t size) {
    const auto &schedule = self.cast<const Schedule &>();
    require(size <= api_hpke_longest_export(&schedule), "no export is that long");
    const Input bytes(context);
    Output out(size);
    if (long_call([&] { api_hpke_export(&schedule, out.data(), size, bytes); }) != MONT256_OK)
        throw std::bad_alloc();
    return out.hand_over();
}

inline void bind_agreement(py::module_ &module) {
    module.def("read_public_key", &read_public_key);
    module.def("public_key", &public_key);
    module.def("precompute_peer", &precompute_peer);
    module.def("exchange", &exchange);
    module.def("scalarmult", &scalarmult);
    module.attr("LONGEST_DERIVED_KEY") = HKDF_MAX_BLOCKS * HASH_MAX_SIZE;
    module.def("derive_key", &derive_key);
    module.def("encapsulate", &encapsulate);
    module.def("decapsulate", &decapsulate);

    py::class_<Schedule>(module, "Schedule", py::module_local(), py::buffer_protocol())
        .def_buffer([](const Schedule &self) { return read_only(self.key, self.key_size); });
    module.def("start_schedule", &start_schedule);
    module.def("nonce", &nonce);
    module.def("longest_export",
               [](const Schedule &self) { return api_hpke_longest_export(&self); });
    module.def("export", &export_secret);
}

} // namespace mont256
