use fastrand::Rng;
use lockstep_media::{Catalogue, Patch, Result, Rom};

use crate::build::{self, assert_refused, cases, mangle};

const SIZE: usize = 0x1000;

fn source() -> Vec<u8> {
    build::rom(1, SIZE)
}

fn apply(patch: &[u8]) -> Result<Vec<u8>> {
    let rom = Rom::from_bytes("game", source(), Catalogue::known())?;
    let patched = Patch::from_bytes("patch", patch.to_vec())?.apply(&rom, Catalogue::known())?;
    Ok(patched.bytes().to_vec())
}

fn varying(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    bytes.push(number as u8 | 0x80);
    bytes
}

fn bps(source: &[u8], target: &[u8], actions: &[u8]) -> Vec<u8> {
    let sizes = [source.len(), target.len(), 0].map(varying).concat();
    let mut patch = [b"BPS1", &sizes[..], actions].concat();
    patch.extend(
        [source, target]
            .map(|it| crc32fast::hash(it).to_le_bytes())
            .concat(),
    );
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

/// A target, and the actions that make it: all four kinds, at random.
fn random_actions(rng: &mut Rng, source: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let (mut target, mut actions) = (source[..0x400].to_vec(), varying(0x3FF << 2));
    let mut positions = [0; 2];
    for _ in 0..20 {
        let (kind, count) = (rng.usize(..4), rng.usize(1..100));
        actions.extend(varying((count - 1) << 2 | kind));
        let from = match kind {
            0 | 1 => target.len(),
            2 => rng.usize(..source.len() - count),
            _ => rng.usize(..target.len()),
        };
        if let Some(position) = kind.checked_sub(2).map(|it| &mut positions[it]) {
            let is_back = from < *position;
            actions.extend(varying(
                from.abs_diff(*position) << 1 | usize::from(is_back),
            ));
            *position = from + count;
        }
        for at in from..from + count {
            target.push(match kind {
                1 => rng.u8(..),
                3 => target[at],
                _ => source[at],
            });
            actions.extend(target.last().filter(|_| kind == 1));
        }
    }
    (target, actions)
}

const IPS: &[u8] = b"PATCH\0\x03\0\0\x02hi\0\x10\x02\0\0\0\x04!EOF";

#[test]
fn ips_writes_repeats_grows_and_cuts() {
    let mut expected = [&source()[..], b"\0\0!!!!"].concat();
    expected[0x300..0x302].copy_from_slice(b"hi");
    assert_eq!(apply(IPS).unwrap(), expected);
    assert_eq!(apply(&build::gzip(IPS)).unwrap(), expected);
    let zipped = build::zip(&[("readme.txt", b"Enjoy"), ("hack.ips", IPS)]);
    assert_eq!(apply(&zipped).unwrap(), expected);
    let cut = [IPS, &[0, 8, 0]].concat();
    assert_eq!(apply(&cut).unwrap(), expected[..0x800]);
}

#[test]
fn bps_gives_its_target() {
    for seed in 0..100 {
        let (target, actions) = random_actions(&mut Rng::with_seed(seed), &source());
        assert_eq!(apply(&bps(&source(), &target, &actions)).unwrap(), target);
    }
}

#[test]
fn bad_patches_are_refused_with_their_cause() {
    let (target, actions) = random_actions(&mut Rng::with_seed(0), &source());
    let good = bps(&source(), &target, &actions);
    assert_refused(apply(&good[..good.len() - 1]), "checksum is wrong");
    let for_another = bps(&build::rom(2, SIZE), &target, &actions);
    assert_refused(apply(&for_another), "this patch is for the ROM with CRC-32");
    assert_refused(apply(&IPS[..IPS.len() - 3]), "truncated");
    assert_refused(apply(b"PATCH\xFF\xFF\xFF\0\x02hiEOF"), "too large");
    assert_refused(apply(b"UPS1"), "not an IPS or BPS patch");
}

#[test]
fn mangled_patches_never_panic_and_bps_never_gives_another_rom() {
    let (mut rng, source) = (Rng::with_seed(7), source());
    let (target, actions) = random_actions(&mut rng, &source);
    for case in 0..cases() {
        // The checksums are made afterwards, so that the damage is reached.
        let patched = apply(&bps(&source, &target, &mangle(&mut rng, &actions)));
        assert!(patched.is_err() || patched.is_ok_and(|it| it == target));
        if case % 16 == 0 {
            _ = apply(&mangle(&mut rng, IPS));
        }
    }
}
