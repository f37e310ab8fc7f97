//! The instructions of each modelled object, found from the game itself.

mod flow;
mod reach;

use std::collections::BTreeMap;
use std::sync::Arc;

use lockstep_replay::Survey;

use flow::Image;
pub use reach::{Addresses, ObjectReach, Reach};

/// The object loop names its table of routines within this many bytes before it calls one.
const LOOP_BYTES: u32 = 64;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub length: u32,
    /// The objects that can run it, by their place in the map's list.
    pub owners: Vec<usize>,
    /// What can run after it.
    pub next: Vec<u32>,
}

#[derive(Default)]
pub struct CodeMap {
    /// Each one's name and first instruction.
    pub objects: Vec<(String, u32)>,
    pub instructions: BTreeMap<u32, Instruction>,
    image: Arc<[u8]>,
}

impl CodeMap {
    /// Empty if the game has no objects that take turns.
    pub fn new(survey: &Survey) -> Self {
        let image = Image(&survey.image);
        let table = survey.turn.and_then(|turn| table_of_routines(image, turn));
        let mut objects = Vec::<(String, u32)>::new();
        for (name, id) in &survey.modelled {
            let entry = match table {
                _ if survey.ids_are_pointers => *id,
                Some(table) => image.long(table + 4 * (id & 0xFF)) & 0xFF_FFFF,
                None => continue,
            };
            if objects.iter().all(|(_, other)| *other != entry) {
                objects.push((name.clone(), entry));
            }
        }
        let entries: Vec<_> = objects.iter().map(|(_, entry)| *entry).collect();
        let steps = flow::trace(image, entries.clone(), survey.ids_are_pointers);
        let unowned = |(at, step): (u32, flow::Step)| {
            let (length, owners, next) = (step.length, Vec::new(), step.next);
            let instruction = Instruction {
                length,
                owners,
                next,
            };
            (at, instruction)
        };
        let mut map = Self {
            objects,
            instructions: steps.into_iter().map(unowned).collect(),
            image: survey.image.clone(),
        };
        (0..entries.len()).for_each(|object| map.claim(object, &entries));
        map
    }

    /// An object that turns into another does not take that one's code with it.
    fn claim(&mut self, object: usize, entries: &[u32]) {
        let mut pending = vec![entries[object]];
        while let Some(at) = pending.pop() {
            let instruction = self.instructions.get_mut(&at);
            if let Some(it) = instruction.filter(|it| it.owners.last() != Some(&object)) {
                it.owners.push(object);
                pending.extend(it.next.iter().filter(|next| !entries.contains(next)));
            }
        }
    }

    pub fn disassemble(&self, at: u32) -> String {
        lockstep_m68k::disassemble(at, |at| Image(&self.image).word(at)).0
    }
}

/// Where the entry for id 0 would be, from the `movea.l` that fetches an object's routine.
fn table_of_routines(image: Image, turn: u32) -> Option<u32> {
    let before = |at: u32| (turn.saturating_sub(LOOP_BYTES)..at).step_by(2).rev();
    let is_indexed = |opcode: u16| opcode & 0xF1F8 == 0x2070 || opcode & 0xF1FF == 0x207B;
    let fetch = before(turn).find(|&at| is_indexed(image.word(at)))?;
    image.operand(fetch).or_else(|| {
        let register = image.word(fetch) & 7;
        let load = before(fetch).find(|&at| image.loaded_register(at) == Some(register))?;
        let displacement = image.word(fetch + 2) as i8;
        image.operand(load)?.checked_add_signed(displacement.into())
    })
}
