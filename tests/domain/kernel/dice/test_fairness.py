import hmac
from collections import Counter

from ransen.domain.kernel.dice import fairness
from ransen.domain.kernel.dice.fairness import EMPTY_POOL, commitment, commitments_of, die, seeds_of, stir

SEED = bytes(range(32))


def test_every_face_comes_up_about_as_often():
    counts = Counter(die(SEED, EMPTY_POOL, index, 6) for index in range(30_000))

    chi_squared = sum((count - 5000) ** 2 / 5000 for count in counts.values())

    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert chi_squared < 20.5  # One in a thousand, at five degrees of freedom.


def test_a_draw_that_would_favour_low_faces_is_made_again(monkeypatch):
    digests = iter([b"\xff" * 32, (8).to_bytes(8) + bytes(24)])
    monkeypatch.setattr(fairness.hmac, "digest", lambda *_: next(digests))

    assert die(SEED, EMPTY_POOL, 0, 6) == 8 % 6 + 1


def test_a_seats_entropy_changes_the_dice():
    def faces(pool):
        return [die(SEED, pool, index, 100) for index in range(8)]

    assert faces(stir(EMPTY_POOL, None)) == faces(EMPTY_POOL)
    assert faces(stir(EMPTY_POOL, "a")) != faces(EMPTY_POOL)


def test_each_epoch_and_use_has_a_seed_of_its_own_and_a_commitment_to_it():
    first, second = seeds_of(SEED, 0), seeds_of(SEED, 1)

    assert len({first.open, first.secret, second.open, second.secret}) == 4
    assert first.open == hmac.digest(SEED, b"open:0", "sha256").hex()
    assert commitments_of(SEED, 1).secret == commitment(second.secret)
