//! Which game a hack was made from.

use std::collections::HashSet;

use crate::program::{Program, WINDOW, hash};

/// One window in so many is kept.
const SAMPLE: u64 = 16;

/// Samples of a ROM's outline, which are the same wherever they lie.
struct Samples {
    code: HashSet<u64>,
    all: HashSet<u64>,
}

impl Samples {
    fn new(rom: &[u8]) -> Self {
        let program = Program::new(rom);
        let (mut code, mut all) = (HashSet::new(), HashSet::new());
        for (at, window) in program.outline.windows(WINDOW).enumerate() {
            let hash = hash(window);
            if (hash >> 32).is_multiple_of(SAMPLE) {
                all.insert(hash);
                code.extend((at < program.own_words && program.is_code(at)).then_some(hash));
            }
        }
        Self { code, all }
    }
}

/// The place among `originals` of the one that is likest to the hack, of those that it has at least
/// half the code of.
pub fn likest<'a>(hack: &[u8], originals: impl Iterator<Item = &'a [u8]>) -> Option<usize> {
    let hack = Samples::new(hack);
    let likeness = |(place, original)| {
        let own = Samples::new(original);
        let kept = own.code.intersection(&hack.all).count();
        let shared = own.all.intersection(&hack.all).count();
        let either = own.all.len() + hack.all.len() - shared;
        (2 * kept > own.code.len()).then(|| ((shared << 20) / either, std::cmp::Reverse(place)))
    };
    let (_, best) = originals.enumerate().filter_map(likeness).max()?;
    Some(best.0)
}

/// Whether a ROM has the table of sines that all the games share, and so may be a hack of one.
pub fn has_sonic_engine(rom: &[u8]) -> bool {
    let sine = |step: u8| (256.0 * (f64::from(step) * std::f64::consts::PI / 128.0).sin()) as u16;
    let start: Vec<[u8; 2]> = (1..16).map(|step| sine(step).to_be_bytes()).collect();
    let mut windows = rom.as_chunks().0.windows(start.len());
    windows.any(|it| it[0] == start[0] && it == start)
}
