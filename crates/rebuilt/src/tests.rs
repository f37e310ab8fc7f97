//! On random programs, built twice.

use fastrand::Rng;

use crate::{Relocation, likest};

const ROUTINES: usize = 60;
const VARIABLES: u16 = 40;
const RAM: u16 = 0xF000;

#[derive(Clone, Copy)]
enum Line {
    Call(usize),
    Clear(u16),
    Store(u16, u16),
    Plain(u16),
}

type Source = Vec<Vec<Line>>;

fn source(rng: &mut Rng) -> Source {
    let line = |rng: &mut Rng| match rng.u8(..4) {
        0 => Line::Call(rng.usize(..ROUTINES)),
        1 => Line::Clear(rng.u16(..VARIABLES)),
        2 => Line::Store(rng.u16(..), 2 * rng.u16(1..32)),
        _ => Line::Plain(0x7000 | rng.u16(..) & 0xEFF),
    };
    (0..ROUTINES)
        .map(|_| (0..rng.usize(20..60)).map(|_| line(rng)).collect())
        .collect()
}

/// The image, and the address of each line of each routine.
fn build(source: &Source, variable: impl Fn(u16) -> u16) -> (Vec<u8>, Vec<Vec<u32>>) {
    let (mut words, mut lines) = (Vec::new(), vec![vec![0]; ROUTINES]);
    for _ in 0..2 {
        words = vec![0; 0x100];
        let starts: Vec<u32> = lines.iter().map(|it| it[0]).collect();
        for (routine, addresses) in source.iter().zip(&mut lines) {
            addresses.clear();
            for &line in routine {
                addresses.push(2 * words.len() as u32);
                match line {
                    Line::Call(other) => words.extend([0x4EB9, 0, starts[other] as u16]),
                    Line::Clear(number) => words.extend([0x4278, variable(number)]),
                    Line::Store(number, field) => words.extend([0x317C, number, field]),
                    Line::Plain(opcode) => words.push(opcode),
                }
            }
            words.push(0x4E75);
        }
    }
    (
        words.iter().flat_map(|it| it.to_be_bytes()).collect(),
        lines,
    )
}

fn packed(number: u16) -> u16 {
    RAM + 2 * number
}

#[test]
fn every_line_and_variable_is_found_after_insertions() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let original = source(&mut rng);
        let mut edited = original.clone();
        let mut inserted = [usize::MAX; ROUTINES];
        for routine in (3..ROUTINES - 5).step_by(7) {
            inserted[routine] = rng.usize(1..original[routine].len());
            edited[routine].insert(inserted[routine], Line::Clear(VARIABLES + 9));
        }
        let spread = |number| packed(number) + if number < 20 { 4 } else { 10 };
        let ((base, ours), (hack, theirs)) = (build(&original, packed), build(&edited, spread));
        let relocation = Relocation::between(&base, &hack);
        for routine in 0..ROUTINES {
            for (line, &address) in ours[routine].iter().enumerate() {
                let moved = theirs[routine][line + usize::from(line >= inserted[routine])];
                assert_eq!(relocation.label(address), Some(moved), "seed {seed}");
            }
        }
        for number in 0..VARIABLES {
            let [old, new] = [packed(number), spread(number)].map(|it| 0xFF_0000 | u32::from(it));
            assert_eq!(relocation.in_ram(old), new, "seed {seed}");
        }
        assert_eq!(relocation.changes().len(), 8, "seed {seed}");
    }
}

#[test]
fn a_constant_that_is_altered_by_just_the_shift_is_a_change() {
    let mut original = source(&mut Rng::with_seed(1));
    original[30][5] = Line::Store(packed(3), 0x12);
    let mut edited = original.clone();
    edited[30][5] = Line::Store(packed(3) + 4, 0x12);
    let ((base, _), (hack, lines)) = (
        build(&original, packed),
        build(&edited, |it| packed(it) + 4),
    );
    let changes = Relocation::between(&base, &hack).changes();
    let starts: Vec<_> = changes.iter().map(|it| it.bytes.start).collect();
    assert_eq!(starts, [lines[30][5]]);
}

#[test]
fn one_wrong_operand_moves_no_variable() {
    let mut original = source(&mut Rng::with_seed(2));
    original[10][5] = Line::Clear(VARIABLES + 1);
    let mut edited = original.clone();
    edited[10][5] = Line::Clear(VARIABLES + 2);
    let relocation = Relocation::between(&build(&original, packed).0, &build(&edited, packed).0);
    assert!(relocation.moves.ram.is_empty());
    assert_eq!(relocation.changes().len(), 1);
}

#[test]
fn a_hack_is_like_its_own_original_only() {
    let [first, second] = [1, 2].map(|seed| source(&mut Rng::with_seed(seed)));
    let originals = [&first, &second].map(|it| build(it, packed).0);
    let mut edited = second;
    edited[0].push(Line::Plain(0x7001));
    let hack = build(&edited, |it| packed(it) + 2).0;
    assert_eq!(likest(&hack, originals.iter().map(Vec::as_slice)), Some(1));
    assert_eq!(likest(&hack, [&originals[0][..]].into_iter()), None);
}

#[test]
fn damaged_images_never_panic() {
    let mut rng = Rng::with_seed(3);
    let base = build(&source(&mut rng), packed).0;
    for _ in 0..30 {
        let mut hack = base.clone();
        for _ in 0..rng.usize(..40) {
            let at = rng.usize(..hack.len());
            hack[at] = rng.u8(..);
            hack.splice(at & !1..at & !1, [rng.u8(..); 2]);
        }
        hack.truncate(rng.usize(..2 * hack.len()));
        let relocation = Relocation::between(&base, &hack);
        assert!(
            relocation
                .changes()
                .iter()
                .all(|it| it.bytes.end as usize <= hack.len())
        );
        (0..base.len() as u32)
            .step_by(97)
            .for_each(|it| _ = relocation.label(it));
    }
}
